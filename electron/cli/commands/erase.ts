import type { Command } from 'commander';
import { type Erasure, erasureWarnings, removedLines } from '../../../shared/erasure.ts';
import { eraseMember, previewErasure } from '../../engine/api/erase.ts';
import { withProject } from '../../engine/api/project.ts';
import { print, say } from '../terminal.ts';

interface EraseFlags {
  project: string;
  forum?: string;
  everywhere?: boolean;
  yes?: boolean;
  json?: boolean;
}

function describe(erasure: Erasure, isDone: boolean): string {
  const lead = `${isDone ? 'Erased' : 'This would erase'} ${erasure.names[0]} from ${erasure.forum}:`;
  return [lead, ...removedLines(erasure).map((line) => `  ${line}`), ...erasureWarnings(erasure)].join('\n');
}

async function runErase(
  name: string,
  { project: file, forum, everywhere, yes = false, json }: EraseFlags,
): Promise<void> {
  const erasure = await withProject(file, yes ? 'write' : 'read', (project) =>
    (yes ? eraseMember : previewErasure)(project, { name, forum, everywhere }),
  );
  print(json ? JSON.stringify(erasure) : describe(erasure, yes));
  if (!yes) say('Nothing was changed. Add --yes to erase, which cannot be undone.');
}

export function addCommands(program: Command): void {
  program
    .command('erase')
    .description("take a member's posts, name, quotes and files out of a project, and keep them out")
    .argument('<name>', 'the name that their posts are signed with')
    .requiredOption('--project <file>', 'the project file')
    .option('--forum <name>', 'only this forum: its number, name or address')
    .option('--everywhere', 'take the name out of running text even where it may be an ordinary word')
    .option('--yes', 'erase; without it, only show what would be removed')
    .option('--json', 'the counts as JSON')
    .addHelpText('after', '\nExample:\n  focus erase "Ann Lee" --project garden.focus --yes')
    .action(runErase);
}
