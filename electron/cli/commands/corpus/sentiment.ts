import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { readTextFile, textOf } from '../../../engine/api/basics.ts';
import { jsonLines, writeToStream } from '../../../engine/api/lines.ts';
import { explainSentiment, scoreSentiment } from '../../../engine/api/sentiment.ts';

async function runSentiment(file: string, flags: { explain?: boolean }): Promise<void> {
  const text = file === '-' ? textOf(await buffer(process.stdin)) : readTextFile(file, 'text file');
  const lines = (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)).values();
  const answers = flags.explain
    ? jsonLines(lines.map(explainSentiment))
    : lines.map((line) => `${scoreSentiment(line)}\n`);
  await writeToStream(process.stdout, answers);
}

export function addCommands(program: Command): void {
  program
    .command('sentiment')
    .description('score each line of a text from -1 to 1; null for a line that is blank or not English')
    .argument('<file>', 'a text file, or - for standard input')
    .option('--explain', 'print a line of JSON with the language and the words that drove the score')
    .addHelpText('after', '\nExamples:\n  focus sentiment reviews.txt\n  focus sentiment reviews.txt --explain')
    .action(runSentiment);
}
