import type { Channels } from '../../shared/ipc/contract.ts';
import type { Commands, Starter } from './context.ts';

export const commands: Commands<Channels> = {
  'engine.cancelTask': ({ channel }, host) => host.readers.cancelTasks(channel),
};

export const starters: Starter[] = [];
