import type { Channels } from '../../shared/ipc/contract.ts';
import type { Queries } from './context.ts';

export const queries: Queries<Channels> = {};
