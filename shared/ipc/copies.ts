import * as z from 'zod';
import { command, returns } from './channel.ts';
import { oneForum } from './forums.ts';

export const copyChannels = {
  /** Lists a copy, and starts to read it into the forum that it is of. Gives that forum's id. */
  'forums.addCopy': command(z.object({ files: z.array(z.string()).min(1) }), returns<number>()),
  'forums.readWayback': command(
    oneForum.extend({ since: z.string().optional(), until: z.string().optional() }),
    returns(),
  ),
  /** Learns a forum that is known only from copies at its site, and crawls it there. */
  'forums.reopen': command(oneForum, returns()),
};
