import type { labelsChannels } from '../../shared/ipc/labels.ts';
import { labelledPages } from '../engine/store/labels.ts';
import type { Queries } from './context.ts';

export const labelsQueries: Queries<typeof labelsChannels> = {
  'labels.export': async ({ file }, { project }) => {
    const { writeLabelFile } = await import('../engine/classifier/labels/label-file.ts');
    const pages = labelledPages(project);
    writeLabelFile(file, pages);
    return pages.length;
  },
  'model.train': async ({ withBuiltIn }, { project, signal }) => {
    const { currentAdopted } = await import('../engine/classifier/labels/model-in-use.ts');
    const { reportOnTraining } = await import('../engine/classifier/labels/report.ts');
    return reportOnTraining(labelledPages(project), await currentAdopted(project), { withBuiltIn, signal });
  },
};
