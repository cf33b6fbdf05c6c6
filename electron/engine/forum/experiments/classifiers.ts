import { FocusError } from '../../../../shared/errors.ts';
import type { LabelledPage } from '../../../../shared/labels.ts';
import { completeForums, type ExperimentOptions, runExperiment } from '../../classifier/experiment.ts';
import { examplesOf } from '../../classifier/labels/report.ts';
import type { ExperimentResult } from './result.ts';

const MEASURES = (['index', 'thread'] as const).flatMap((type) =>
  (['precision', 'recall'] as const).map((measure) => ({ type, measure })),
);

/** Trains on one forum, then on two and so on, and tests on the rest. */
export async function classifiersByForums(
  pages: LabelledPage[],
  options: Pick<ExperimentOptions, 'seed' | 'draws' | 'signal'>,
): Promise<ExperimentResult> {
  const examples = examplesOf(pages);
  const most = Math.min(completeForums(examples).length, new Set(pages.map(({ forum }) => forum)).size - 1);
  if (most < 1) throw new FocusError('It needs labelled index, thread and other pages in two forums or more.');
  const rows: ExperimentResult['rows'] = [];
  for (let forums = 1; forums <= most; forums++) {
    const { figures } = await runExperiment(examples, { ...options, forums });
    const spreads = MEASURES.map(({ type, measure }) => figures[type][measure]);
    rows.push([String(forums), ...spreads.flatMap((spread) => [spread?.mean ?? null, spread?.deviation ?? null])]);
  }
  return {
    title: 'Classifiers, by the number of forums trained on: mean and standard deviation over the draws',
    columns: ['forums', ...MEASURES.flatMap(({ type, measure }) => [`${type} ${measure}`, `${type} ${measure} sd`])],
    rows,
    notes: [],
  };
}
