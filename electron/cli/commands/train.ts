import { type Command, Option } from 'commander';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { countOf, formatMeasure } from '../../../shared/format.ts';
import type { TrainingReport } from '../../../shared/labels.ts';
import { LAYOUT_TYPES } from '../../../shared/model.ts';
import { type OpenMode, type Project, withProject } from '../../engine/api/project.ts';
import { chooseModel, exportLabels, readLabelFile, saveLabels, trainOn } from '../../engine/api/training.ts';
import { formatTable, interruptSignal, print, say } from '../terminal.ts';

interface TrainFlags {
  project?: string;
  withBuiltIn?: boolean;
  adopt?: boolean;
  saveLabels?: string;
  reset?: boolean;
}

const WEIGHTS_SHOWN = 8;

function printComparison({ trained, inUse }: NonNullable<TrainingReport['comparison']>): void {
  const figures = LAYOUT_TYPES.map((type) => [
    type,
    ...[trained, inUse].flatMap(({ figures }) => [
      formatMeasure(figures[type].precision),
      formatMeasure(figures[type].recall),
    ]),
  ]);
  const counts = LAYOUT_TYPES.map((wanted) => [
    wanted,
    ...LAYOUT_TYPES.map((given) => trained.confusion[wanted][given]),
  ]);
  print(
    `With each forum left out in turn, ${formatMeasure(trained.accuracy)} of the pages are right (in use: ${formatMeasure(inUse.accuracy)}).\n`,
  );
  print(`${formatTable([['type', 'precision', 'recall', 'precision in use', 'recall in use'], ...figures])}\n`);
  print(`${formatTable([['labelled', ...LAYOUT_TYPES.map((type) => `taken for ${type}`)], ...counts])}\n`);
  const wrong = trained.predictions.filter(({ wanted, given }) => wanted !== given);
  if (wrong.length === 0) return;
  print(
    `${formatTable([['labelled', 'taken for', 'page'], ...wrong.map(({ wanted, given, id }) => [wanted, given, id])])}\n`,
  );
}

function printReport({ trained, comparison, weights, advice }: TrainingReport): void {
  if (!trained) throw new FocusError(`The labels are too few to train on. ${advice.join(' ')}`);
  print(
    `Trained on ${countOf(trained.examples.length, 'labelled page')}${trained.withBuiltIn ? ' and the built-in examples' : ''}.`,
  );
  if (comparison) printComparison(comparison);
  else say('The labels are too few to measure the model by.');
  const heaviest = weights
    .slice(0, WEIGHTS_SHOWN)
    .map(({ label, index, thread }) => [label, index.toFixed(2), thread.toFixed(2)]);
  print(formatTable([['heaviest features', 'index', 'thread'], ...heaviest]));
  for (const sentence of advice) say(sentence);
}

async function trainProject(project: Project, flags: TrainFlags): Promise<void> {
  if (flags.reset) {
    chooseModel(project, null);
    return say('The project uses the built-in model.');
  }
  if (flags.saveLabels !== undefined)
    return say(`Saved ${countOf(exportLabels(project, flags.saveLabels), 'label')} to ${flags.saveLabels}.`);
  const report = await trainOn(project, { withBuiltIn: Boolean(flags.withBuiltIn), signal: interruptSignal() });
  printReport(report);
  if (flags.adopt && report.trained) chooseModel(project, report.trained);
  say(flags.adopt ? 'Adopted: learning in this project now uses the new model.' : 'Add --adopt to use this model.');
}

async function run(labelFile: string | undefined, flags: TrainFlags): Promise<void> {
  const imported = labelFile === undefined ? null : readLabelFile(labelFile);
  if (flags.project === undefined) {
    if (flags.adopt || flags.reset || flags.saveLabels) throw new UsageError('That option needs --project.');
    if (!imported) throw new UsageError('Name a label file, or a project with --project.');
    return printReport(await trainOn(imported, { withBuiltIn: Boolean(flags.withBuiltIn), signal: interruptSignal() }));
  }
  const mode: OpenMode = imported ? 'create' : flags.adopt || flags.reset ? 'write' : 'read';
  await withProject(flags.project, mode, (project) => {
    if (imported) {
      saveLabels(project, imported);
      say(`Imported ${countOf(imported.length, 'label')}.`);
    }
    return trainProject(project, flags);
  });
}

export function addCommands(program: Command): void {
  program
    .command('train')
    .description('train the page classifiers on your labels, and test them with each forum left out in turn')
    .argument('[labels]', 'an exported label file; with --project, it is imported first')
    .option('--project <file>', 'the project whose labels to train on')
    .option('--with-built-in', 'train on the built-in examples too')
    .option('--adopt', 'make the new model the one that the project uses')
    .addOption(
      new Option('--save-labels <file>', 'only export the project’s labels').conflicts(['adopt', 'withBuiltIn']),
    )
    .addOption(
      new Option('--reset', 'only go back to the built-in model').conflicts(['adopt', 'withBuiltIn', 'saveLabels']),
    )
    .addHelpText(
      'after',
      `
Pages are labelled in the studio, under Annotate.

Examples:
  focus train --project garden.focus
  focus train --project garden.focus --with-built-in --adopt
  focus train --project garden.focus --save-labels labels.json
  focus train labels.json --project other.focus --adopt`,
    )
    .action(run);
}
