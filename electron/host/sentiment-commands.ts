import type { sentimentChannels } from '../../shared/ipc/sentiment.ts';
import { ratePost } from '../engine/api/score-check.ts';
import type { Commands } from './context.ts';

export const sentimentCommands: Commands<typeof sentimentChannels> = {
  'sentiment.status': (_args, { scoring }) => scoring.status,
  'sentiment.turnOn': ({ file }, { scoring }) => scoring.turnOn(file),
  'sentiment.turnOff': (_args, { scoring }) => scoring.change({ isOn: false }),
  'sentiment.mute': ({ jargon }, { scoring }) => scoring.change({ jargon }),
  'sentiment.attend': ({ searches }, { scoring }) => scoring.attend(searches),
  'sentiment.rate': ({ search, postId, rating }, { project }) => ratePost(project, search, postId, rating),
};
