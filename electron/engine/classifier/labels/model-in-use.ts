import { FocusError } from '../../../../shared/errors.ts';
import type { Adopted } from '../../../../shared/labels.ts';
import type { PageModel } from '../../../../shared/model.ts';
import { labelledPages } from '../../store/labels.ts';
import { adoptedModel, adoptModel } from '../../store/models.ts';
import type { Project } from '../../store/project.ts';
import { builtInModel, isCurrentModel } from '../page-classifier.ts';
import { examplesOf, train } from './report.ts';

/** The project's adopted model. If the features have changed since, it is first trained again from the labels' pages. */
export async function currentAdopted(project: Project): Promise<Adopted | null> {
  const adopted = adoptedModel(project);
  if (!adopted || isCurrentModel(adopted.model)) return adopted;
  const trained = await train(examplesOf(labelledPages(project)), adopted);
  if (!trained) {
    throw new FocusError(
      'The adopted model is from another version, and too few labels are left to train it again. Go back to the built-in model.',
      'model-outdated',
    );
  }
  if (!project.db.readonly) adoptModel(project, trained, adopted.adoptedAt);
  return { ...trained, adoptedAt: adopted.adoptedAt };
}

/** The model by which a project's pages are classified. */
export const modelInUse = async (project: Project): Promise<PageModel> =>
  (await currentAdopted(project))?.model ?? builtInModel();
