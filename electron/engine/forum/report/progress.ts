import type { BoardProgress } from '../../../../shared/forum.ts';
import type { Project } from '../../store/project.ts';
import { statedBoards } from './stated-boards.ts';

export const boardProgress = (project: Project, forumId: number): BoardProgress[] =>
  statedBoards(project, forumId).map(({ id, parentId, url, title, statedThreads, listedThreads, threads, posts }) => ({
    ...{ id, parentId, url, title },
    ...{ statedThreads, listedThreads, threads, posts },
  }));
