import { create } from 'zustand';
import {
  type Code,
  describeImport,
  isFullyCoded,
  type PostPlace,
  type Sample,
  type SampledPost,
} from '../../shared/codes.ts';
import { countOf } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { inTurn } from '../app/in-turn.ts';
import { navigate } from '../app/navigation.ts';
import { toast } from '../components/toast-store.ts';

interface CodeState {
  tab: 'code' | 'agreement' | 'train';
  coder: string;
  /** Whether a code's key also goes on to the next post. */
  goesOn: boolean;
  /** Undefined until it has been read. */
  codes?: Code[];
  samples: Sample[];
  sampleId?: number;
  /** Posts that are shown in place of the sample's, to be looked at again. */
  review: PostPlace[] | null;
  posts: SampledPost[];
  /** The post in view. One past the last is the end. */
  at: number;
  /** Rises with every change. */
  revision: number;
}

const CODER_KEY = 'coder';
const CODINGS_FILES = [{ name: 'Codings', extensions: ['json'] }];

/** Outlives the screen, so that the user comes back to the same post. */
export const useCode = create<CodeState>(() => ({
  ...{ tab: 'code', coder: localStorage.getItem(CODER_KEY) ?? '', goesOn: true },
  ...{ samples: [], review: null, posts: [], at: 0, revision: 0 },
}));
const { getState, setState } = useCode;

export function firstUncoded(posts: SampledPost[], codes: Code[]): number {
  const at = posts.findIndex((post) => !isFullyCoded(post, codes));
  return at < 0 ? posts.length : at;
}

/** Reads all anew, and shows the post with this id, or else the first that is left to code. */
async function load(change: Partial<CodeState>, uid?: string): Promise<void> {
  const { coder, review, sampleId: wanted } = { ...getState(), ...change };
  const { codes, samples } = await call('codes.overview', {});
  const sampleId = (samples.find(({ id }) => id === wanted) ?? samples.at(-1))?.id;
  const of = review ?? sampleId;
  const posts = coder && of ? await call('codes.posts', { coder, of }) : [];
  const found = posts.findIndex((post) => post.uid === uid);
  const at = found < 0 ? firstUncoded(posts, codes) : found;
  setState(({ revision }) => ({ ...change, codes, samples, sampleId, posts, at, revision: revision + 1 }));
}

const currentPost = (): SampledPost | undefined => getState().posts[getState().at];

export const refresh = (): void => inTurn(() => load({}, currentPost()?.uid));

export function setCoder(coder: string): void {
  localStorage.setItem(CODER_KEY, coder);
  inTurn(() => load({ coder }));
}

export function openSample(sampleId: number | undefined): void {
  inTurn(() => load({ sampleId, review: null, tab: 'code' }));
  navigate({ screen: 'code' });
}

export const reviewPosts = (review: PostPlace[], uid: string): void => inTurn(() => load({ review, tab: 'code' }, uid));

const step = (by: number): void => setState(({ at, posts }) => ({ at: Math.max(0, Math.min(posts.length, at + by)) }));
export const move = (by: number): void => inTurn(() => step(by));

const changePost = (uid: string, change: Partial<SampledPost>): void =>
  setState(({ posts, revision }) => ({
    posts: posts.map((post) => (post.uid === uid ? { ...post, ...change } : post)),
    revision: revision + 1,
  }));

/** Records the post in view, with one code turned on or off, or as it stands. */
export function judge(toggled?: Code): void {
  inTurn(async () => {
    const { codes = [], coder, goesOn } = getState();
    const post = currentPost();
    if (!post || codes.length === 0) return;
    const verdicts = Object.fromEntries(codes.map(({ id }) => [id, !!post.verdicts[id] !== (id === toggled?.id)]));
    await call('codes.set', { post: post.uid, coder, codeIds: codes.map(({ id }) => id).filter((id) => verdicts[id]) });
    changePost(post.uid, { verdicts });
    // Taking a code away is a correction, after which the right one is still to be given.
    if (!toggled || (goesOn && verdicts[toggled.id])) step(1);
  });
}

export function saveNote(uid: string, note: string): void {
  inTurn(async () => {
    await call('codes.set', { post: uid, coder: getState().coder, note });
    changePost(uid, { note });
  });
}

export function undo(): void {
  inTurn(async () => {
    const post = await call('codes.undo', { coder: getState().coder });
    if (!post) return toast('There is nothing to undo.');
    await load(getState().posts.some(({ uid }) => uid === post.uid) ? {} : { review: [post] }, post.uid);
  });
}

export async function importCodings(): Promise<void> {
  const file = await call('files.chooseToOpen', { title: 'Import codings', filters: CODINGS_FILES });
  if (!file) return;
  const imported = await call('codes.import', { file });
  toast(describeImport(imported), { tone: imported.notes.length > 0 ? 'problem' : 'success' });
  refresh();
}

export async function exportCodings(): Promise<void> {
  const name = `codings ${getState().coder}`.trim();
  const file = await call('files.chooseToSave', {
    title: 'Export codings',
    name: `${name}.json`,
    filters: CODINGS_FILES,
  });
  if (file) toast(`Exported ${countOf(await call('codes.export', { file }), 'coding')}.`, { tone: 'success' });
}
