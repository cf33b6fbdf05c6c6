import type { LabelledPage, TrainingReport } from '../../../shared/labels.ts';
import { writeLabelFile } from '../classifier/labels/label-file.ts';
import { currentAdopted } from '../classifier/labels/model-in-use.ts';
import { reportOnTraining } from '../classifier/labels/report.ts';
import { labelledPages } from '../store/labels.ts';
import { adoptModel, dropAdoptedModel } from '../store/models.ts';
import type { Project } from '../store/project.ts';

export { readLabelFile } from '../classifier/labels/label-file.ts';
export { saveLabels } from '../store/labels.ts';

/** Gives the number of labels. */
export function exportLabels(project: Project, file: string): number {
  const pages = labelledPages(project);
  writeLabelFile(file, pages);
  return pages.length;
}

/** Trains on some labels, or on a project's, and compares the result with the model in use. It changes nothing. */
export const trainOn = async (
  from: Project | LabelledPage[],
  options: { withBuiltIn: boolean; signal: AbortSignal },
): Promise<TrainingReport> =>
  Array.isArray(from)
    ? reportOnTraining(from, null, options)
    : reportOnTraining(labelledPages(from), await currentAdopted(from), options);

/** Null goes back to the built-in model. */
export const chooseModel = (project: Project, trained: TrainingReport['trained']): void =>
  trained ? adoptModel(project, trained) : dropAdoptedModel(project);
