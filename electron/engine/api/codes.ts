// The codebook, samples, and coding by hand. Training is in code-training.ts, and the file in code-exchange.ts.
import * as z from 'zod';
import {
  CODE_KEYS,
  type Code,
  type CoderAgreement,
  type CodeStanding,
  codeKey,
  DEFAULT_SAMPLE_POSTS,
  isSameName,
  longText,
  MAX_SAMPLE_POSTS,
  type PostPlace,
  type Sample,
  type SampledPost,
  STRATA,
  shortName,
} from '../../../shared/codes.ts';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import type { PostRow } from '../../../shared/post-fields.ts';
import { type Search, searchSchema } from '../../../shared/search.ts';
import { agreementOf } from '../corpus/codes/agreement.ts';
import { drawFrom } from '../corpus/codes/sampling.ts';
import { describeFilters } from '../corpus/search-description.ts';
import { listCodes, standingOf, storeCode } from '../store/codes.ts';
import * as store from '../store/codings.ts';
import { postById, postsBetween } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { choose } from './filters.ts';
import { checked } from './operation.ts';

export { appliedCodeIds, listCodes, removeCode } from '../store/codes.ts';
export { listCoders, listSamples, removeSample } from '../store/codings.ts';

export const codebookOf = (project: Project): CodeStanding[] =>
  listCodes(project).map((code) => standingOf(project, code));

const codeSchema = z.strictObject({
  /** Of the code to change. */
  id: z.int().optional(),
  name: shortName,
  key: codeKey.optional(),
  description: longText.default(''),
});

/** Without a key, a code gets the first that is free. */
export function saveCode(project: Project, args: z.input<typeof codeSchema>): Code {
  const code = checked(codeSchema, args);
  const others = listCodes(project).filter(({ id }) => id !== code.id);
  const twin = others.find(({ name }) => isSameName(name, code.name));
  if (twin) throw new UsageError(`There is already a code "${twin.name}".`);
  const key = code.key ?? CODE_KEYS.find((free) => others.every((other) => other.key !== free));
  if (!key) throw new UsageError(`A codebook holds at most ${CODE_KEYS.length} codes, one for each key.`);
  const holder = others.find((other) => other.key === key);
  if (holder) throw new UsageError(`The key ${key} belongs to the code "${holder.name}".`);
  return storeCode(project, { ...code, key });
}

export const sampleSize = z
  .int()
  .min(1)
  .max(MAX_SAMPLE_POSTS, `A sample holds at most ${countOf(MAX_SAMPLE_POSTS, 'post')}`);

const sampleSchema = z.strictObject({
  name: shortName.optional(),
  search: searchSchema.default({}),
  size: sampleSize.default(DEFAULT_SAMPLE_POSTS),
  seed: z.int().min(0).default(1),
  strata: z.enum(STRATA).optional(),
});

/** The name as it is if it is free, and else with the first number that makes it so. */
export function freeSampleName(project: Project, wanted: string): string {
  const taken = store.listSamples(project);
  for (let number = 1; ; number++) {
    const ending = number > 1 ? ` ${number}` : '';
    const name = wanted.slice(0, (shortName.maxLength as number) - ending.length).toWellFormed() + ending;
    if (!taken.some((sample) => isSameName(sample.name, name))) return name;
  }
}

export function drawSample(project: Project, args: z.input<typeof sampleSchema> = {}): Sample {
  const { search, size, seed, strata, ...given } = checked(sampleSchema, args);
  const name = freeSampleName(project, given.name ?? 'Sample');
  if (given.name && name !== given.name) throw new UsageError(`There is already a sample "${given.name}".`);
  const candidates = store.candidatesOf(project, search, strata);
  if (candidates.length === 0) throw new FocusError('No post matches, so there is nothing to draw a sample from.');
  const ids = drawFrom(candidates, size, seed).map(({ id }) => id);
  const matching = search.query?.trim() ? ` that match “${search.query.trim()}”` : '';
  const population = `${countOf(candidates.length, 'post')}${matching} (${describeFilters(project, search)})`;
  const method = `Drawn at random from ${population}${strata ? `, stratified by ${strata}` : ''}; seed ${seed}.`;
  return store.addSample(project, name, method, ids);
}

/** Without a name, the latest. */
export function chooseSample(project: Project, typed?: string): Sample {
  const samples = store.listSamples(project);
  const sample = typed === undefined ? samples.at(-1) : choose('sample', typed, samples);
  if (!sample) throw new FocusError('The project has no sample yet.');
  return sample;
}

/** A coder's name as it was first written, so that "ann" and "Ann" are one person. */
export function coderCalled(project: Project, typed: string): string {
  const { coder } = checked(z.object({ coder: shortName }), { coder: typed });
  return store.listCoders(project).find((known) => isSameName(known, coder)) ?? coder;
}

/** The posts with this coder's own work, and nobody else's, so that each codes blind. */
export function withCodings(project: Project, posts: PostPlace[], coder: string): SampledPost[] {
  const name = coderCalled(project, coder);
  const own = store.listCodings(project).filter((coding) => coding.coder === name);
  const byPost = new Map(own.map(({ uid, verdicts, note }) => [uid, { verdicts, note }]));
  return posts.map((post) => ({ ...post, verdicts: {}, note: '', ...byPost.get(post.uid) }));
}

export const samplePosts = (project: Project, sampleId: number, coder: string): SampledPost[] =>
  withCodings(project, store.postsOfSample(project, sampleId), coder);

/** A post, and the one that it answers or else follows. */
export function postInContext(
  project: Project,
  { threadId, position }: PostPlace,
): { post: PostRow; before?: PostRow } {
  const [own, previous] = postsBetween(project, threadId, position - 1, position).reverse();
  if (!own) throw new FocusError('That post is no longer in the project.');
  return { post: own.row, before: (own.replyToId ? postById(project, own.replyToId) : previous)?.row };
}

const codingSchema = z.strictObject({
  /** The post's exported id. */
  post: z.string().trim(),
  coder: z.string(),
  /** The codes that apply. The codebook's others do not. */
  codeIds: z.array(z.int()).optional(),
  note: longText.optional(),
});

/** Records a coder's codes for a post, their note, or both. What is not given stays. */
export function codePost(project: Project, args: z.input<typeof codingSchema>): void {
  const { post, codeIds, ...given } = checked(codingSchema, args);
  const coder = coderCalled(project, given.coder);
  const postId = store.postIdsOf(project, [post]).get(post);
  if (!postId) throw new UsageError(`The project has no post with the id "${post}".`);
  const codes = listCodes(project);
  if (codeIds && codes.length === 0) throw new UsageError('The codebook has no code yet.');
  if (codeIds?.some((wanted) => codes.every(({ id }) => id !== wanted)))
    throw new UsageError('One of these codes is not in the codebook.');
  const before = store.codingsOfPost(project, postId).find((coding) => coding.coder === coder) ?? {
    verdicts: {},
    note: '',
  };
  const verdicts = codeIds ? Object.fromEntries(codes.map(({ id }) => [id, codeIds.includes(id)])) : before.verdicts;
  const note = given.note ?? before.note;
  if (note === before.note && JSON.stringify(verdicts) === JSON.stringify(before.verdicts)) return;
  project.transaction(() =>
    store.addCoding(project, { postId, coder, verdicts, note, codedAt: new Date().toISOString() }),
  );
}

/** Takes back a coder's latest change. Gives its post, or null if there was none. */
export const undoCoding = (project: Project, coder: string): PostPlace | null =>
  store.dropLastCoding(project, coderCalled(project, coder));

/** Over all coded posts, or those of one sample. */
export function coderAgreement(project: Project, sampleId?: number): CoderAgreement {
  const sampled = sampleId && new Set(store.postsOfSample(project, sampleId).map(({ uid }) => uid));
  const codings = store.listCodings(project).filter(({ uid }) => !sampled || sampled.has(uid));
  return agreementOf(project, listCodes(project), codings);
}

/** What to tell whoever counts by predicted codes while some posts have no prediction. */
export const predictionGaps = (project: Project, searches: Search[]): string[] =>
  listCodes(project)
    .filter(({ id }) => searches.some(({ codeId, codedBy = 'person' }) => codeId === id && codedBy !== 'person'))
    .flatMap((code) => {
      const missing = standingOf(project, code).applied?.missing;
      return missing
        ? `"${code.name}" is not yet predicted for ${countOf(missing, 'post')}. Apply the code again.`
        : [];
    });
