import * as z from 'zod';
import { searchSchema as search } from '../search.ts';
import { jargonSchema, RATINGS, type ScoreCheck, type ScoringStatus } from '../sentiment.ts';
import { command, noArgs, query, returns, rowId } from './channel.ts';

export const sentimentChannels = {
  'sentiment.status': command(noArgs, returns<ScoringStatus>()),
  /** Downloads the model if it is missing, or copies it from the folder `file`. */
  'sentiment.turnOn': command(z.object({ file: z.string().optional() }), returns()),
  'sentiment.turnOff': command(noArgs, returns()),
  'sentiment.mute': command(z.object({ jargon: jargonSchema }), returns()),
  /** The searches on the screen, whose posts are scored before all others. */
  'sentiment.attend': command(z.object({ searches: z.array(search) }), returns()),
  'sentiment.check': query(z.object({ search }), returns<ScoreCheck>()),
  'sentiment.rate': command(z.object({ search, postId: rowId, rating: z.enum(RATINGS) }), returns()),
};

export interface SentimentEvents {
  'sentiment.changed': ScoringStatus;
}
