import type { Command } from 'commander';
import { addCodebookCommands } from './codebook.ts';
import { addCodingCommands } from './coding.ts';
import { addTrainingCommands } from './training.ts';

export function addCommands(program: Command): void {
  const codes = program
    .command('codes')
    .description('code a sample of posts by hand, and train a model to code the rest');
  const add = (name: string, description: string): Command =>
    codes.command(name).description(description).requiredOption('--project <file>', 'the project file');
  addCodebookCommands(add);
  addCodingCommands(add);
  addTrainingCommands(add);
  codes.addHelpText(
    'after',
    `
Examples:
  focus codes add complaint --description "Says that something failed" --project garden.focus
  focus codes sample blight --size 200 --seed 7 --stratify year --project garden.focus
  focus codes next --coder Ann --project garden.focus
  focus codes set p3fa1c09b27d4e685 complaint --coder Ann --project garden.focus
  focus codes apply --project garden.focus
  focus search --code complaint --coded-by either --summary --project garden.focus`,
  );
}
