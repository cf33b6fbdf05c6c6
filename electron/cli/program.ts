import { Command, CommanderError } from 'commander';
import { FocusError, isAbort, StoppedError, UsageError } from '../../shared/errors.ts';
import { VERSION } from '../../shared/version.ts';
import { onFileWarning } from '../engine/api/file-warnings.ts';
import { warmUp } from '../engine/api/warm-up.ts';
import { describeError } from './advice.ts';
import { say } from './terminal.ts';

const EXIT = { done: 0, error: 1, usage: 2, stopped: 3, interrupted: 130 } as const;

interface CommandGroup {
  names: string[];
  /** Starts what can load on another thread meanwhile. */
  prepare?: () => void;
  load: () => Promise<{ addCommands(program: Command): void }>;
}

/** Only the group that is asked for is loaded, which keeps start-up short. */
const GROUPS: CommandGroup[] = [
  { names: ['crawl', 'update'], prepare: warmUp, load: () => import('./commands/crawl.ts') },
  { names: ['accept', 'undo'], load: () => import('./commands/ledger.ts') },
  { names: ['status', 'why', 'reextract', 'remove'], load: () => import('./commands/project.ts') },
  { names: ['worker'], prepare: warmUp, load: () => import('./commands/worker.ts') },
  { names: ['merge'], load: () => import('./commands/merge.ts') },
  { names: ['erase'], load: () => import('./commands/erase.ts') },
  { names: ['report'], load: () => import('./commands/report.ts') },
  { names: ['entry', 'learn'], load: () => import('./commands/learn.ts') },
  { names: ['search'], load: () => import('./commands/corpus/search.ts') },
  { names: ['searches', 'digest'], load: () => import('./commands/corpus/watching.ts') },
  { names: ['chart'], load: () => import('./commands/corpus/chart.ts') },
  { names: ['members'], load: () => import('./commands/corpus/members.ts') },
  { names: ['codes'], load: () => import('./commands/codes/codes.ts') },
  { names: ['export'], load: () => import('./commands/corpus/export.ts') },
  { names: ['sentiment'], load: () => import('./commands/corpus/sentiment.ts') },
  { names: ['score', 'check-scores'], load: () => import('./commands/corpus/score.ts') },
  { names: ['mcp'], load: () => import('./mcp/command.ts') },
  { names: ['inspect'], load: () => import('./commands/inspect.ts') },
  { names: ['train'], load: () => import('./commands/train.ts') },
  { names: ['evaluate'], load: () => import('./commands/evaluate.ts') },
  { names: ['topics', 'discover'], load: () => import('./commands/topics.ts') },
  { names: ['demo'], load: () => import('./commands/demo.ts') },
];

async function buildProgram(name: string): Promise<Command> {
  const program = new Command('focus')
    .description('Learns how any web forum is laid out, and crawls every post into a SQLite file.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.');
  const asked = GROUPS.filter((group) => group.names.includes(name));
  for (const group of asked) group.prepare?.();
  for (const group of asked.length > 0 ? asked : GROUPS) (await group.load()).addCommands(program);
  return program.addHelpText(
    'after',
    `
Examples:
  focus demo
  focus crawl https://forum.example.org/any/page --project garden.focus
  focus export --project garden.focus --format csv --out posts.csv

Exit status: 0 done; 1 error; 2 wrong usage; 3 stopped by the site, and resumable; 130 interrupted, and resumable.`,
  );
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (isAbort(error)) {
    say('focus: Interrupted. Nothing is lost: run the same command to go on.');
    return EXIT.interrupted;
  }
  say(`focus: ${describeError(error)}`);
  if (!(error instanceof FocusError) && process.env.FOCUS_DEBUG) console.error(error);
  if (error instanceof StoppedError) return EXIT.stopped;
  return error instanceof UsageError ? EXIT.usage : EXIT.error;
}

/** Runs the command that these words give, and resolves to its exit status. */
export async function runCommand(words: string[]): Promise<number> {
  onFileWarning((text) => say(`Warning: ${text}`));
  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? EXIT.done : report(error)),
  );
  try {
    await (await buildProgram(words[0] ?? '')).parseAsync(words, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    return report(error);
  }
}
