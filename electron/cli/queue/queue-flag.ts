import { type Command, Option } from 'commander';

export const QUEUE_FLAG = '--queue <redis-url>';

/** Adds `--queue`, which takes the place of the command's `--project`. */
export function addQueueOption(command: Command, description: string, conflicts: string[] = []): Command {
  const project = command.options.find(({ long }) => long === '--project');
  return command
    .addOption(new Option(QUEUE_FLAG, description).conflicts(['project', ...conflicts]))
    .on('option:queue', () => project?.makeOptionMandatory(false));
}
