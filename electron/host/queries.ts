import type { Channels } from '../../shared/ipc/contract.ts';
import type { Queries } from './context.ts';
import { forumQueries } from './forums/forum-queries.ts';
import { postsQueries } from './posts-queries.ts';

export const queries: Queries<Channels> = {
  ...forumQueries,
  ...postsQueries,
};
