import * as z from 'zod';
import type { ForumReport } from '../report.ts';
import { query, returns } from './channel.ts';
import { oneForum } from './forums.ts';

export const reportChannels = {
  /** Its list of what is missing is cut to a length that a window can take. */
  'report.get': query(oneForum, returns<ForumReport>()),
  'report.save': query(oneForum.extend({ file: z.string() }), returns()),
};
