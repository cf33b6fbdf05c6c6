import type { Channels } from '../../shared/ipc/contract.ts';
import { codesQueries } from './codes-queries.ts';
import type { Queries } from './context.ts';
import { forumQueries } from './forums/forum-queries.ts';
import { labelsQueries } from './labels-queries.ts';
import { membersQueries } from './members-queries.ts';
import { postsQueries } from './posts-queries.ts';
import { rulesQueries } from './rules-queries.ts';
import { sentimentQueries } from './sentiment-queries.ts';
import { topicQueries } from './topics/topic-queries.ts';

export const queries: Queries<Channels> = {
  ...labelsQueries,
  ...forumQueries,
  ...rulesQueries,
  ...sentimentQueries,
  ...postsQueries,
  ...membersQueries,
  ...codesQueries,
  ...topicQueries,
};
