import type { Command } from 'commander';
import { AssistantView } from '../../engine/api/assistant.ts';
import { openProject } from '../../engine/api/project.ts';
import { addPseudonymOptions, type PseudonymFlags, pseudonymArgs } from '../pseudonym-flags.ts';
import { serve } from './server.ts';

async function runMcp(flags: PseudonymFlags & { project: string }): Promise<void> {
  const options = pseudonymArgs(flags);
  const project = openProject(flags.project, 'read');
  // The process serves until its input ends and the last answer is written.
  process.once('beforeExit', () => project.close());
  await serve(new AssistantView(project, options), options.pseudonymise);
}

export function addCommands(program: Command): void {
  const command = program
    .command('mcp')
    .description('let an assistant search and read a project: a read-only MCP server on standard input and output')
    .requiredOption('--project <file>', 'the project file');
  addPseudonymOptions(command, '(those of an export)')
    .addHelpText('after', '\nExamples:\n  focus mcp --project /data/garden.focus --pseudonymise')
    .action(runMcp);
}
