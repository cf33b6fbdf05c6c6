import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import { postRows } from '../../engine/store/corpus-rows.ts';
import { withProject } from '../../engine/store/project.ts';
import { assessText } from '../../engine/text/assess.ts';
import { readTextFile } from '../../engine/text-file.ts';
import { print } from '../terminal.ts';

export function addCommands(program: Command): void {
  program
    .command('export')
    .description('write the posts of a project to standard output')
    .requiredOption('--project <file>', 'the project file')
    .addOption(new Option('--what <rows>', 'what to export').choices(['posts']).default('posts'))
    .addOption(new Option('--format <format>', 'the format').choices(['jsonl']).default('jsonl'))
    .action((flags: { project: string }) =>
      withProject(flags.project, 'read', (project) =>
        pipeline(
          postRows(project).map((row) => `${JSON.stringify(row)}\n`),
          process.stdout,
          { end: false },
        ),
      ),
    );
  program
    .command('sentiment')
    .description('score each line of a text file from -1 to 1')
    .argument('<file>')
    .action((file: string) => {
      const lines = readTextFile(file, 'text file').replace(/\n$/, '').split('\n');
      for (const line of lines) print(String(assessText(line).sentiment));
    });
}
