import type { Command } from 'commander';
import { addExportCommand } from './corpus/export.ts';
import { addSearchCommand } from './corpus/search.ts';
import { addSentimentCommand } from './corpus/sentiment.ts';

export function addCommands(program: Command): void {
  addSearchCommand(program);
  addExportCommand(program);
  addSentimentCommand(program);
}
