import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { MODEL_NEUTRAL_BAND, moodOf } from '../../../../shared/corpus.ts';
import { FocusError, UsageError } from '../../../../shared/errors.ts';
import { splitJargon } from '../../../../shared/sentiment.ts';
import { readTextFile, textOf } from '../../../engine/api/basics.ts';
import { jsonLines, writeToStream } from '../../../engine/api/lines.ts';
import { explainSentiment, scoreSentiment } from '../../../engine/api/sentiment.ts';
import { print } from '../../terminal.ts';

interface SentimentFlags {
  explain?: boolean;
  model?: boolean;
  pairs?: boolean;
  mute?: string[];
}

function pairOf(line: string, index: number): { text: string; about?: string } {
  if (!line.trim()) return { text: '' };
  const [about = '', ...text] = line.split('\t');
  if (!about.trim() || text.length === 0) throw new FocusError(`Line ${index + 1} is not a thing, a tab and a text.`);
  return { about, text: text.join(' ') };
}

async function scoreWithModel(lines: string[], { explain, pairs, mute }: SentimentFlags): Promise<void> {
  const texts = pairs ? lines.map(pairOf) : lines.map((text) => ({ text }));
  // Loaded only now, so that the lexicon starts quickly.
  const { withScorer } = await import('./with-scorer.ts');
  const { judgeTexts } = await import('../../../engine/api/scoring.ts');
  await withScorer(async (scorer, signal) => {
    for await (const { score, sentence } of judgeTexts(scorer, texts, mute)) {
      signal.throwIfAborted();
      print(JSON.stringify(explain ? { sentiment: score, mood: moodOf(score, MODEL_NEUTRAL_BAND), sentence } : score));
    }
  });
}

async function runSentiment(file: string, flags: SentimentFlags): Promise<void> {
  if (!flags.model && (flags.pairs || flags.mute)) throw new UsageError('--pairs and --mute need --model.');
  const text = file === '-' ? textOf(await buffer(process.stdin)) : readTextFile(file, 'text file');
  const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
  if (flags.model) return scoreWithModel(lines, flags);
  const answers = flags.explain
    ? jsonLines(lines.values().map(explainSentiment))
    : lines.values().map((line) => `${scoreSentiment(line)}\n`);
  await writeToStream(process.stdout, answers);
}

export function addCommands(program: Command): void {
  program
    .command('sentiment')
    .description('score each line of a text from -1 to 1; null for a line that is blank or not English')
    .argument('<file>', 'a text file, or - for standard input')
    .option('--explain', 'print a line of JSON with the words, or with --model the sentence, that drove the score')
    .option('--model', 'score in any language with the language model, which is downloaded once')
    .option('--pairs', 'a line is a thing, a tab and a text, and the score is the opinion of that thing')
    .option('--mute <words>', 'hide this jargon from the model: words or phrases, between commas', splitJargon)
    .addHelpText(
      'after',
      '\nExamples:\n  focus sentiment reviews.txt --explain\n  focus sentiment reviews.txt --model\n  focus sentiment pairs.tsv --model --pairs',
    )
    .action(runSentiment);
}
