import { createInterface } from 'node:readline';
import { type Command, Option } from 'commander';
import { splitMarked } from '../../../../shared/corpus.ts';
import { FocusError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import type { Search } from '../../../../shared/search.ts';
import { agreementText, RATINGS, type Rating, type ScoreCheck, splitJargon } from '../../../../shared/sentiment.ts';
import type { Filters } from '../../../engine/api/filters.ts';
import { type Project, withProject } from '../../../engine/api/project.ts';
import { ratePost, scoreCheck } from '../../../engine/api/score-check.ts';
import { changeModelSettings, modelSettings, scorePosts } from '../../../engine/api/scoring.ts';
import { progressLine } from '../../progress-bar.ts';
import { formatTable, print, say } from '../../terminal.ts';
import { addFilterOptions, searchFrom } from './filters.ts';
import { showProgress, withScorer } from './with-scorer.ts';

interface ScoreFlags extends Filters {
  project: string;
  mute?: string[];
  off?: boolean;
  json?: boolean;
}

const RATING_KEYS = new Map(RATINGS.map((rating, index) => [String(index + 1), rating]));
const PROMPT = [...RATING_KEYS].map(([key, rating]) => `${key} ${rating}`).join(', ');

function runScore(words: string[], flags: ScoreFlags): Promise<void> {
  return withProject(flags.project, 'write', async (project) => {
    if (flags.off) {
      changeModelSettings(project, { isOn: false });
      return say('The studio shows the lexicon’s scores again. The model’s are kept.');
    }
    const search = searchFrom(project, words.join(' '), { ...flags, model: undefined });
    await withScorer(async (scorer, signal) => {
      changeModelSettings(project, { isOn: true, jargon: flags.mute });
      const count = await scorePosts(project, scorer, search, { signal, onProgress: showProgress });
      progressLine.clear();
      print(`Scored ${countOf(count, 'more post')} with ${modelSettings(project).scoredBy}.`);
    });
  });
}

/** Ends early, with the ratings so far kept, if the input does. */
async function askForRatings(project: Project, search: Search, { posts, isOpinion }: ScoreCheck): Promise<void> {
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  try {
    for (const [index, { id, title, text, rating: given }] of posts.entries()) {
      if (given) continue;
      const shown = splitMarked(text).map((part, at) => (at % 2 ? `[[${part}]]` : part));
      say(`\n${index + 1} of ${posts.length}: ${title}\n${shown.join('')}\n`);
      let rating: Rating | undefined;
      while (!rating) {
        say(`${isOpinion ? 'Its opinion of the [[marked]] words' : 'Its tone'}? ${PROMPT}`);
        const line = await lines.next();
        if (line.done) return;
        rating = RATING_KEYS.get(line.value.trim());
      }
      ratePost(project, search, id, rating);
    }
  } finally {
    input.close();
  }
}

function runCheck(words: string[], flags: ScoreFlags): Promise<void> {
  return withProject(flags.project, 'write', async (project) => {
    const search = searchFrom(project, words.join(' '), flags);
    await askForRatings(project, search, scoreCheck(project, search));
    const { posts, agreement, scoredBy } = scoreCheck(project, search);
    if (posts.length === 0) throw new FocusError('No post of this search has a score.');
    const left = posts.filter(({ rating }) => !rating).length;
    if (!agreement) return say(`Still to rate: ${countOf(left, 'post')}. Run the same command to go on.`);
    if (flags.json) return print(JSON.stringify({ scoredBy, ...agreement }));
    const rows = RATINGS.map((rating, index) => [rating, ...(agreement.table[index] ?? [])]);
    print(
      `${agreementText(agreement)} Scored by ${scoredBy}.\n\n${formatTable([['you \\ score', ...RATINGS], ...rows])}`,
    );
  });
}

export function addCommands(program: Command): void {
  const score = program
    .command('score')
    .description('score a project’s posts with the language model, which is downloaded once')
    .argument(
      '[query...]',
      'score the opinion of these words, in the posts that they find; without them, each post’s tone',
    )
    .requiredOption('--project <file>', 'the project file')
    .option('--mute <words>', 'the jargon to hide from the model from now on, between commas; "" for none', splitJargon)
    .addOption(new Option('--off', 'have the studio show the lexicon’s scores again').conflicts('mute'));
  addFilterOptions(score)
    .addHelpText(
      'after',
      '\nExamples:\n  focus score --project garden.focus\n  focus score "peat moss" --project garden.focus',
    )
    .action(runScore);
  const check = program
    .command('check-scores')
    .description('rate 50 posts without seeing their scores, and see how often the two agree')
    .argument('[query...]', 'draw the posts from this search')
    .requiredOption('--project <file>', 'the project file')
    .option('--json', 'the agreement as JSON');
  addFilterOptions(check)
    .addHelpText('after', '\nExample:\n  focus check-scores --model --project garden.focus')
    .action(runCheck);
}
