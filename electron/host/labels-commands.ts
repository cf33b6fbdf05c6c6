import type { labelsChannels } from '../../shared/ipc/labels.ts';
import { chooseModel } from '../engine/api/training.ts';
import type { Commands } from './context.ts';

export const labelsCommands: Commands<typeof labelsChannels> = {
  'labels.overview': (_, { labels }) => labels.overview(),
  'labels.view': ({ url }, { labels }) => labels.view(url),
  'labels.set': ({ url, type }, { labels }) => labels.label(url, type),
  'labels.delete': ({ key }, { labels }) => labels.delete(key),
  'labels.undo': (_, { labels }) => labels.undo(),
  'labels.next': ({ url }, { labels }) => labels.next(url),
  'labels.import': ({ file }, { labels }) => labels.import(file),
  'model.adopt': ({ trained }, { project }) => chooseModel(project, trained),
};
