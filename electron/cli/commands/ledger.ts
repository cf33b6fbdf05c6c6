import type { Command } from 'commander';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import type { Forum } from '../../../shared/forum.ts';
import { describeRun, type RunRecord } from '../../../shared/ledger.ts';
import { chooseForums } from '../../engine/api/choose.ts';
import { getForum } from '../../engine/api/forums.ts';
import { acceptHeld, ledgerOf, undoRun } from '../../engine/api/ledger.ts';
import { type Project, withProject } from '../../engine/api/project.ts';
import { interruptSignal, print, say } from '../terminal.ts';

interface Flags {
  project: string;
  forum?: string;
  yes?: boolean;
}

function theOnly(forums: Forum[], ifNone: string): Forum {
  if (forums.length > 1) throw new UsageError('That applies to several forums of the project.', 'several-forums');
  if (!forums[0]) throw new FocusError(ifNone);
  return forums[0];
}

async function accept(project: Project, flags: Flags): Promise<void> {
  const held = chooseForums(project, flags.forum).filter(({ id }) => ledgerOf(project, id).hold);
  const { id, name } = theOnly(held, 'No changes are held back.');
  await acceptHeld(project, id, interruptSignal());
  print(`${name}: accepted. The update comes to ${describeRun(ledgerOf(project, id).runs[0] as RunRecord)}.`);
  if (getForum(project, id).state === 'unfinished') say('It had stopped early. `focus update` goes on with it.');
}

function undo(project: Project, flags: Flags): void {
  const changed = chooseForums(project, flags.forum).filter(({ id }) => ledgerOf(project, id).undoable);
  const { id, name } = theOnly(changed, 'There is no update to undo.');
  const run = flags.yes ? undoRun(project, id) : (ledgerOf(project, id).undoable as RunRecord);
  const what = `the update of ${name} at ${run.startedAt}: ${describeRun(run)}`;
  if (!flags.yes)
    throw new UsageError(`This would take back ${what}. Its new posts and texts would be deleted. Add --yes to do so.`);
  print(`Took back ${what}.`);
}

export function addCommands(program: Command): void {
  const command = (name: string, summary: string, example = ''): Command =>
    program
      .command(name)
      .description(summary)
      .requiredOption('--project <file>', 'the project file')
      .option('--forum <name>', 'of this forum: its number, name or address')
      .addHelpText('after', `\nExample:\n  focus ${name} --project garden.focus${example}`);

  command('accept', 'make the changes that an update held back').action((flags: Flags) =>
    withProject(flags.project, 'write', (project) => accept(project, flags)),
  );
  command('undo', 'take back the latest update that changed anything', ' --yes')
    .option('--yes', 'do it; without this, only say what would be taken back')
    .action((flags: Flags) => withProject(flags.project, 'write', (project) => undo(project, flags)));
}
