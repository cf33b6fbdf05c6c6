import type { Command } from 'commander';
import { LEARN_STEP_TITLES, type LearnProgress } from '../../../shared/learning.ts';
import { parseTypedAddress } from '../../engine/api/basics.ts';
import { findHome, type Learner, learnRecipe } from '../../engine/api/learning.ts';
import { openProject } from '../../engine/api/project.ts';
import { readRecipe, writeRecipe } from '../../engine/api/recipes.ts';
import { addFetchOptions, type FetchFlags, withFetcher } from '../fetch-options.ts';
import { formatLearned } from '../learned-report.ts';
import { progressLine } from '../progress-bar.ts';
import { interruptSignal, print, say } from '../terminal.ts';

interface LearnFlags extends FetchFlags {
  project?: string;
  recipe?: string;
  saveRecipe?: string;
  json?: boolean;
}

const showProgress = ({ step, requests, url }: LearnProgress): void =>
  progressLine.show(`${LEARN_STEP_TITLES[step]} (${requests}) ${url ?? ''}`);

async function run<Result>(learner: Learner<Result>, typed: string, flags: LearnFlags): Promise<Result> {
  const { url } = parseTypedAddress(typed);
  const previous = flags.recipe === undefined ? undefined : readRecipe(flags.recipe);
  const project = flags.project === undefined ? undefined : openProject(flags.project, 'read');
  return withFetcher(flags, [typed], (fetcher) =>
    learner({ project, fetcher }, { url, previous }, { signal: interruptSignal(), onProgress: showProgress }),
  ).finally(() => {
    progressLine.clear();
    project?.close();
  });
}

async function learn(typed: string, flags: LearnFlags): Promise<void> {
  const { recipe, evidence } = await run(learnRecipe, typed, flags);
  print(flags.json ? JSON.stringify({ recipe, evidence }) : formatLearned(recipe, evidence));
  for (const warning of evidence.warnings) say(`Warning: ${warning}`);
  if (flags.saveRecipe === undefined) return;
  writeRecipe(flags.saveRecipe, recipe);
  say(`Saved the recipe as ${flags.saveRecipe}.`);
}

const learningCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .argument('<url>', 'any page of the forum, or of its site')
    .option('--project <file>', 'classify pages with the model adopted in this project');

export function addCommands(program: Command): void {
  addFetchOptions(learningCommand(program, 'entry'))
    .description("print a forum's entry URL: its home, from which every thread can be reached")
    .addHelpText('after', '\nExample:\n  focus entry "https://example.org/community/viewtopic.php?t=42"')
    .action(async (typed: string, flags: LearnFlags) => print(await run(findHome, typed, flags)));

  const learning = learningCommand(program, 'learn')
    .option('--save-recipe <file>', 'write the recipe to this file')
    .option('--recipe <file>', 'keep the corrections in this earlier recipe')
    .option('--json', 'print the recipe and its evidence as JSON');
  addFetchOptions(learning)
    .description("learn a forum's URL rules, and print them with their evidence")
    .addHelpText(
      'after',
      `
Examples:
  focus learn https://forum.example.org/threads/tomatoes.42/ --save-recipe garden.json
  focus crawl --recipe garden.json --project garden.focus`,
    )
    .action(learn);
}
