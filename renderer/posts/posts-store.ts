import { create } from 'zustand';
import { type Order, SEEDS } from '../../shared/corpus.ts';
import type { Comparison, Search } from '../../shared/search.ts';
import type { TimeUnit } from '../../shared/timeline.ts';
import { navigate } from '../app/navigation.ts';

export interface OpenPost {
  threadId: number;
  position: number;
  /** The row of the list that opened it. */
  listKey?: string;
}

interface View {
  search: Search;
  order: Order;
  /** Of the random order. */
  seed: number;
  compared: Comparison[];
  /** How the charts count posts, and their period if the user has chosen one. */
  volume: 'posts' | 'share';
  unit?: TimeUnit;
  open: OpenPost | null;
  /** Set while the members are shown in place of the posts. */
  members: { openId?: string } | null;
}

export interface PostsView extends View {
  /** The forum whose tab this is; undefined on the screen for all forums. */
  ownForumId: number | undefined;
  update(change: Partial<View>): void;
  /** Changes some of the filters. Undefined takes one away. */
  narrow(change: Search): void;
}

const BLANK: View = {
  search: {},
  order: 'newest',
  seed: SEEDS.usual,
  compared: [],
  volume: 'posts',
  open: null,
  members: null,
};

/** Kept outside the screen, so that a search is still there after a visit to another tab. */
const useViews = create<Record<string, View>>(() => ({}));

export function usePostsView(ownForumId: number | undefined): PostsView {
  const key = String(ownForumId);
  const view = useViews((views) => views[key] ?? BLANK);
  const change = (make: (old: View) => Partial<View>): void =>
    useViews.setState(({ [key]: old = BLANK }) => ({ [key]: { ...old, ...make(old) } }));
  return {
    ...view,
    search: { ...view.search, forumId: ownForumId ?? view.search.forumId },
    ownForumId,
    update: (values) => change(() => values),
    narrow: (filters) => change(({ search }) => ({ search: { ...search, ...filters }, open: null, members: null })),
  };
}

/** Shows a search in the view of `ownForumId` if it is of that forum, and otherwise on the screen for all forums. */
export function showSearch(shown: Pick<View, 'search' | 'compared'>, ownForumId?: number): void {
  const forumId = shown.search.forumId === ownForumId ? ownForumId : undefined;
  const key = String(forumId);
  useViews.setState(({ [key]: old = BLANK }) => ({ [key]: { ...old, ...shown, open: null, members: null } }));
  if (forumId === undefined) navigate({ screen: 'search' });
}

/** True if the search asks for more than a place to browse. */
export const isNarrowed = ({
  forumId: _forum,
  boardId: _board,
  wholeThreads: _whole,
  query,
  ...filters
}: Search): boolean => Boolean(query?.trim()) || Object.values(filters).some(Boolean);
