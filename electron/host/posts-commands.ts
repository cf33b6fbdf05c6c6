import type { postsChannels } from '../../shared/ipc/posts.ts';
import { deleteSearch, saveSearch } from '../engine/api/search.ts';
import type { Commands } from './context.ts';

export const postsCommands: Commands<typeof postsChannels> = {
  'posts.saveSearch': (saved, { project }) => saveSearch(project, saved),
  'posts.deleteSearch': ({ name }, { project }) => deleteSearch(project, name),
};
