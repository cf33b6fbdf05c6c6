import type { Command } from 'commander';
import { LEARN_STEP_TITLES, type LearnProgress } from '../../../shared/learning.ts';
import type { LearnOptions } from '../../engine/forum/learn/learn-forum.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import { addFetchOptions, type FetchFlags, withFetcher } from '../fetch-options.ts';
import { progressLine } from '../progress-bar.ts';
import { modelOfProject } from '../project-model.ts';
import { interruptSignal, print, say } from '../terminal.ts';

interface LearnFlags extends FetchFlags {
  project?: string;
  recipe?: string;
  saveRecipe?: string;
  json?: boolean;
}

const showProgress = ({ step, requests, url }: LearnProgress): void =>
  progressLine.show(`${LEARN_STEP_TITLES[step]} (${requests}) ${url ?? ''}`);

async function withLearning<T>(
  typed: string,
  flags: LearnFlags,
  work: (url: string, options: LearnOptions) => Promise<T>,
): Promise<T> {
  const url = parseTypedUrl(typed);
  const model = await modelOfProject(flags.project);
  const options = { model, signal: interruptSignal(), onProgress: showProgress };
  return withFetcher(flags, [url], (source) => work(url, { ...options, source })).finally(() => progressLine.clear());
}

async function entry(typed: string, flags: LearnFlags): Promise<void> {
  const { findEntry } = await import('../../engine/forum/learn/learn-forum.ts');
  print(await withLearning(typed, flags, findEntry));
}

async function learn(typed: string, flags: LearnFlags): Promise<void> {
  const { learnForum } = await import('../../engine/forum/learn/learn-forum.ts');
  const { readRecipe, writeRecipe } = await import('../../engine/forum/recipe/file.ts');
  const { formatLearned } = await import('../learned-report.ts');
  const previous = flags.recipe === undefined ? undefined : readRecipe(flags.recipe);
  const { recipe, evidence } = await withLearning(typed, flags, (url, options) =>
    learnForum(url, { ...options, previous }),
  );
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
    .action(entry);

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
