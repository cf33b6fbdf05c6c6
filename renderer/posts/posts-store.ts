import { create } from 'zustand';
import type { Order } from '../../shared/corpus.ts';
import type { Search } from '../../shared/search.ts';

export interface OpenPost {
  threadId: number;
  position: number;
  /** The row of the list that opened it. */
  listKey?: string;
}

interface View {
  search: Search;
  order: Order;
  /** Other queries, drawn beside the search's own. */
  compared: string[];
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

const BLANK: View = { search: {}, order: 'newest', compared: [], open: null, members: null };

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

/** True if the search asks for more than a place to browse. */
export const isNarrowed = ({ forumId: _forum, boardId: _board, query, ...filters }: Search): boolean =>
  Boolean(query?.trim()) || Object.values(filters).some(Boolean);
