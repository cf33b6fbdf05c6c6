import type { labelsChannels } from '../../shared/ipc/labels.ts';
import { exportLabels, trainOn } from '../engine/api/training.ts';
import type { Queries } from './context.ts';

export const labelsQueries: Queries<typeof labelsChannels> = {
  'labels.export': ({ file }, { project }) => exportLabels(project, file),
  'model.train': ({ withBuiltIn }, { project, signal }) => trainOn(project, { withBuiltIn, signal }),
};
