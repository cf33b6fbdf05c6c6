import type { sentimentChannels } from '../../shared/ipc/sentiment.ts';
import { scoreCheck } from '../engine/api/score-check.ts';
import type { Queries } from './context.ts';

export const sentimentQueries: Queries<typeof sentimentChannels> = {
  'sentiment.check': ({ search }, { project }) => scoreCheck(project, search),
};
