import type { Channels } from '../../shared/ipc/contract.ts';
import type { Commands, Starter } from './context.ts';
import { postsCommands } from './posts-commands.ts';

export const commands: Commands<Channels> = {
  'engine.cancelTask': ({ channel }, host) => host.readers.cancelTasks(channel),
  ...postsCommands,
};

export const starters: Starter[] = [];
