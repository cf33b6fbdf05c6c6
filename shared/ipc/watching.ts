import * as z from 'zod';
import { DIGEST_FORMATS, type News, savingSchema, type WatchedSearch } from '../watching.ts';
import { command, noArgs, query, returns, task } from './channel.ts';

const named = z.object({ name: z.string() });

export const watchingChannels = {
  'searches.list': query(noArgs, returns<{ searches: WatchedSearch[]; deleted: string[] }>()),
  'searches.save': command(savingSchema, returns()),
  'searches.markRead': command(
    z.object({ searches: z.array(named.extend({ countedUpTo: z.int().min(0), problem: z.string().nullable() })) }),
    returns(),
  ),
  'searches.delete': command(named, returns<string>()),
  'searches.restore': command(named, returns<string>()),
  'searches.digest': task(z.object({ file: z.string(), format: z.enum(DIGEST_FORMATS) }), returns<WatchedSearch[]>()),
};

export interface WatchingEvents {
  /** After a scheduled update. */
  'searches.news': News;
  /** The user has clicked the system's notification. */
  'searches.show': { name: string };
}
