import { type Code, type ImportedCodings, isSameName } from '../../../shared/codes.ts';
import { countOf } from '../../../shared/format.ts';
import { type CodingsContent, codingsFileText, readCodingsFile } from '../corpus/codes/codings-file.ts';
import { writeFile, writeWhole } from '../corpus/export/destination.ts';
import { listCodes } from '../store/codes.ts';
import * as store from '../store/codings.ts';
import type { Project } from '../store/project.ts';
import { coderCalled, freeSampleName, saveCode } from './codes.ts';
import { choose } from './filters.ts';

const uidsIn = (project: Project, sampleId: number): string[] =>
  store.postsOfSample(project, sampleId).map(({ uid }) => uid);

/** Writes the codebook, the samples, and the codings of all coders or of one. Gives the number of codings. */
export async function exportCodings(project: Project, file: string, onlyCoder?: string): Promise<number> {
  const coders = store.listCoders(project).map((name) => ({ name }));
  const wanted = onlyCoder === undefined ? undefined : choose('coder', onlyCoder, coders).name;
  const codes = listCodes(project);
  const codings = store
    .listCodings(project)
    .filter(({ coder }) => coder === (wanted ?? coder))
    .map(({ uid, coder, verdicts, note, codedAt }) => ({
      post: uid,
      coder,
      codes: Object.fromEntries(codes.filter(({ id }) => id in verdicts).map(({ id, name }) => [name, !!verdicts[id]])),
      note,
      codedAt,
    }));
  const text = codingsFileText({
    codes: codes.map(({ id: _, ...code }) => code),
    samples: store.listSamples(project).map(({ id, name, method }) => ({ name, method, posts: uidsIn(project, id) })),
    codings,
  });
  await writeWhole(file, { isFolder: false, projectFile: project.file }, (place) => writeFile(place, [text]));
  return codings.length;
}

const codeCalled = (codes: Code[], name: string): Code | undefined => codes.find((code) => isSameName(code.name, name));

function takeCodes(project: Project, { codes }: CodingsContent, result: ImportedCodings): void {
  for (const { name, key, description } of codes) {
    const own = listCodes(project);
    const known = codeCalled(own, name);
    if (!known) {
      saveCode(project, {
        name,
        description,
        key: own.some((code) => code.key === key) ? undefined : (key ?? undefined),
      });
      result.codes++;
    } else if (description && description !== known.description) {
      result.notes.push(`The file describes the code "${known.name}" differently. Your description stays.`);
    }
  }
}

function takeSamples(project: Project, { samples }: CodingsContent, postIds: Map<string, number>): number {
  const known = store.listSamples(project).map(({ id }) => uidsIn(project, id).join());
  const fresh = samples
    .map((sample) => ({ ...sample, posts: [...new Set(sample.posts)].filter((uid) => postIds.has(uid)) }))
    .filter(({ posts }) => posts.length > 0 && !known.includes(posts.join()));
  for (const { name, method, posts } of fresh) {
    const ids = posts.flatMap((uid) => postIds.get(uid) ?? []);
    store.addSample(project, freeSampleName(project, name), method, ids);
  }
  return fresh.length;
}

function takeCodings(
  project: Project,
  content: CodingsContent,
  postIds: Map<string, number>,
  result: ImportedCodings,
): void {
  const codes = listCodes(project);
  const coders = new Map<string, string>();
  let outdated = 0;
  for (const { post, note, codedAt, ...coding } of content.codings) {
    const postId = postIds.get(post);
    if (!postId) continue;
    const coder = coders.get(coding.coder) ?? coderCalled(project, coding.coder);
    coders.set(coding.coder, coder);
    const before = store.codingsOfPost(project, postId).find((each) => each.coder === coder);
    const given = Object.entries(coding.codes).map(([name, applies]) => [codeCalled(codes, name)?.id, applies]);
    const verdicts = { ...before?.verdicts, ...Object.fromEntries(given) };
    if (before?.note === note && JSON.stringify(before.verdicts) === JSON.stringify(verdicts)) continue;
    if (before && before.codedAt > codedAt) outdated++;
    else {
      store.addCoding(project, { postId, coder, verdicts, note, codedAt });
      result.codings++;
    }
  }
  if (outdated > 0)
    result.notes.push(`Left out: ${countOf(outdated, 'coding')} that the coder has changed here since.`);
}

/** Adds all of a file or none of it. Of one coder's two codings of a post, the later stands. */
export function importCodings(project: Project, file: string): ImportedCodings {
  const content = readCodingsFile(file);
  const uids = new Set([...content.codings.map(({ post }) => post), ...content.samples.flatMap(({ posts }) => posts)]);
  const postIds = store.postIdsOf(project, [...uids]);
  const result: ImportedCodings = { codes: 0, samples: 0, codings: 0, notes: [] };
  if (postIds.size < uids.size)
    result.notes.push(`Left out: ${countOf(uids.size - postIds.size, 'post')} that this project does not hold.`);
  project.transaction(() => {
    takeCodes(project, content, result);
    result.samples = takeSamples(project, content, postIds);
    takeCodings(project, content, postIds, result);
  });
  return result;
}
