import { type Command, Option } from 'commander';
import { AssistantView } from '../../engine/api/assistant.ts';
import { readKeyFile } from '../../engine/api/export.ts';
import { openProject } from '../../engine/api/project.ts';
import { serve } from './server.ts';

interface McpFlags {
  project: string;
  pseudonymise?: boolean;
  pseudonymize?: boolean;
  keyFile?: string;
}

async function runMcp(flags: McpFlags): Promise<void> {
  const key = flags.keyFile === undefined ? undefined : readKeyFile(flags.keyFile);
  const pseudonymise = flags.pseudonymise || flags.pseudonymize || key !== undefined;
  const project = openProject(flags.project, 'read');
  // The process serves until its input ends and the last answer is written.
  process.once('beforeExit', () => project.close());
  await serve(new AssistantView(project, { pseudonymise, key }), pseudonymise);
}

export function addCommands(program: Command): void {
  program
    .command('mcp')
    .description('let an assistant search and read a project: a read-only MCP server on standard input and output')
    .requiredOption('--project <file>', 'the project file')
    .option('--pseudonymise', "replace members' names by pseudonyms, as in an export")
    .addOption(new Option('--pseudonymize').hideHelp())
    .option('--key-file <file>', "pseudonymise with the secret in this text file instead of the project's own")
    .addHelpText('after', '\nExamples:\n  focus mcp --project /data/garden.focus --pseudonymise')
    .action(runMcp);
}
