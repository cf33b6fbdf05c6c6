import type { Channels } from '../../shared/ipc/contract.ts';
import type { Commands, Starter } from './context.ts';
import { crawlCommands } from './forums/crawl-commands.ts';
import { forumCommands, startForums } from './forums/forum-commands.ts';
import { labelsCommands } from './labels-commands.ts';
import { postsCommands } from './posts-commands.ts';

export const commands: Commands<Channels> = {
  'engine.cancelTask': ({ channel }, host) => host.readers.cancelTasks(channel),
  ...labelsCommands,
  ...forumCommands,
  ...crawlCommands,
  ...postsCommands,
};

export const starters: Starter[] = [startForums];
