import type { BoardProgress } from '../../../../shared/forum.ts';
import { getForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';
import { statedBoards } from './stated-boards.ts';

export function boardProgress(project: Project, forumId: number): BoardProgress[] {
  // Such lists have a row for each message, and the stored messages of one tree are a single thread.
  const listsMessages = getForum(project, forumId).recipe?.threadPage === 'message';
  return statedBoards(project, forumId).map(
    ({ id, parentId, url, title, statedThreads, listedThreads, threads, posts }) => ({
      ...{ id, parentId, url, title, statedThreads, threads, posts },
      listedThreads: listsMessages ? threads + Math.max(0, listedThreads - posts) : listedThreads,
    }),
  );
}
