import { formatTable } from '../../electron/cli/terminal.ts';
import { leaveOneForumOut, summarise } from '../../electron/engine/classifier/evaluation.ts';
import { figuresOverDraws, runExperiment, type Spread } from '../../electron/engine/classifier/experiment.ts';
import type { Evaluation, Example } from '../../shared/model.ts';

const TYPES = ['index', 'thread'] as const;
const FIGURES = ['precision', 'recall', 'f1'] as const;
const HEADINGS = TYPES.flatMap((type) => FIGURES.map((figure) => `${type} ${figure}`));

const groupOf = ({ id }: { id: string }): string => id.slice(0, id.indexOf('/'));

const within = (group: string, { predictions }: Evaluation): Evaluation =>
  summarise(predictions.filter((prediction) => groupOf(prediction) === group));

const showSpread = (spread: Spread): string =>
  spread ? `${spread.mean.toFixed(3)} ± ${spread.deviation.toFixed(3)}` : '-';

/** Each page judged by a model that saw no page of its site. */
export async function crossValidationReport(examples: Example[], listMisses: boolean): Promise<string> {
  const evaluation = await leaveOneForumOut(examples);
  const rows = [...new Set(examples.map(groupOf))].map((group) => {
    const { figures, predictions } = within(group, evaluation);
    const sites = new Set(predictions.map((prediction) => prediction.forum)).size;
    const cells = TYPES.flatMap((type) => FIGURES.map((figure) => figures[type][figure]?.toFixed(3) ?? '-'));
    return [group, sites, predictions.length, ...cells];
  });
  const misses = evaluation.predictions
    .filter(({ wanted, given }) => listMisses && wanted !== given)
    .map(({ id, wanted, given, confidence }) => `${id}: ${wanted} taken for ${given} (${confidence.toFixed(2)})`);
  const table = formatTable([['pages from', 'sites', 'pages', ...HEADINGS], ...rows]);
  return [...misses.sort(), 'Cross-validated by site', table].join('\n');
}

/** The published experiment: five of the recorded forums to train on, and every other site to test on. */
export async function experimentReport(examples: Example[]): Promise<string> {
  const recorded = examples.filter((example) => groupOf(example) === 'recorded');
  const trainingForums = [...new Set(recorded.map((example) => example.forum))];
  const { draws } = await runExperiment(examples, { trainingForums });
  const rows = [...new Set(examples.map(groupOf))].map((group) => {
    const figures = figuresOverDraws(draws.map((draw) => within(group, draw.evaluation)));
    return [group, ...TYPES.flatMap((type) => FIGURES.map((figure) => showSpread(figures[type][figure])))];
  });
  const table = formatTable([['tested on', ...HEADINGS], ...rows]);
  return `Trained on five recorded forums, mean and standard deviation over ${draws.length} draws\n${table}`;
}
