import { type CodeProgress, describeProgress, type Trainings } from '../../../../shared/codes.ts';
import { countOf, formatMeasure } from '../../../../shared/format.ts';
import { applyCodes, sampleUncertain, type TrainingArgs, trainCodes } from '../../../engine/api/code-training.ts';
import { chooseCode, type Filters } from '../../../engine/api/filters.ts';
import type { RunOptions } from '../../../engine/api/operation.ts';
import { type OpenMode, type Project, withProject } from '../../../engine/api/project.ts';
import { positiveInteger } from '../../arguments.ts';
import { bar, progressLine } from '../../progress-bar.ts';
import { formatTable, interruptSignal, print, say } from '../../terminal.ts';
import { addFilterOptions, searchFrom } from '../corpus/filters.ts';
import type { AddCommand } from './codebook.ts';
import { describeSample } from './coding.ts';

interface Flags extends Filters {
  project: string;
  encoder?: boolean;
  json?: boolean;
  size?: number;
  search?: string;
}

function report({ reports, skipped }: Trainings, { json }: Flags): void {
  const rows = reports.map(({ code, features, posts, positives, precision, recall, f1 }) => [
    ...[code, features, posts, positives],
    ...[precision, recall, f1].map(formatMeasure),
  ]);
  if (json) for (const each of reports) print(JSON.stringify(each));
  else print(formatTable([['code', 'trained on', 'posts', 'with it', 'precision', 'recall', 'F1'], ...rows]));
  for (const reason of skipped) say(reason);
}

async function withTraining<Result extends Trainings>(
  names: string[],
  flags: Flags,
  mode: OpenMode,
  work: (project: Project, args: TrainingArgs, run: RunOptions<CodeProgress>) => Promise<Result>,
): Promise<Result> {
  const onProgress = (progress: CodeProgress): void =>
    progressLine.show(`${bar(progress.done / progress.total)} ${describeProgress(progress)}`);
  const result = await withProject(flags.project, mode, (project) => {
    const codeIds = names.length > 0 ? names.map((name) => chooseCode(project, name).id) : undefined;
    const features = flags.encoder ? 'encoder' : 'words';
    return work(project, { codeIds, features }, { signal: interruptSignal(), onProgress });
  }).finally(() => progressLine.clear());
  report(result, flags);
  return result;
}

export function addTrainingCommands(add: AddCommand): void {
  const training: AddCommand = (...about) =>
    add(...about)
      .option('--encoder', "train on the language model's vectors, not on words")
      .option('--json', 'a line of JSON for each code');
  training('train [codes...]', 'give cross-validated precision and recall, for all codes or for these').action(
    async (names: string[], flags: Flags) => {
      await withTraining(names, flags, flags.encoder ? 'write' : 'read', trainCodes);
    },
  );
  training('apply [codes...]', 'train, and predict the codes for all posts; run again, it resumes').action(
    async (names: string[], flags: Flags) => {
      const { posts } = await withTraining(names, flags, 'write', applyCodes);
      say(posts > 0 ? `Predicted for ${countOf(posts, 'post')}.` : 'Every post has its predictions already.');
    },
  );
  const uncertain = training('uncertain <code>', 'make a sample of the posts that the model is least sure of')
    .option('--size <posts>', 'how many posts (default: 20)', positiveInteger)
    .option('--search <query>', 'only among the posts that match');
  addFilterOptions(uncertain).action(async (name: string, flags: Flags) => {
    const { sample } = await withTraining([], flags, 'write', (project, { features }, run) => {
      const search = searchFrom(project, flags.search, flags);
      return sampleUncertain(
        project,
        { codeId: chooseCode(project, name).id, features, size: flags.size, search },
        run,
      );
    });
    say(describeSample(sample));
  });
}
