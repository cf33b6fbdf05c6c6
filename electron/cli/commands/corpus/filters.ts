import { type Command, InvalidArgumentError, Option } from 'commander';
import { MOODS } from '../../../../shared/corpus.ts';
import type { Search } from '../../../../shared/search.ts';
import { type Filters, filtersSchema, searchOf } from '../../../engine/api/filters.ts';
import type { Project } from '../../../engine/api/project.ts';

const VALUES: Record<Exclude<keyof Filters, 'query'>, string> = {
  ...{ forum: ' <name>', board: ' <name>', author: ' <name>', since: ' <date>', until: ' <date>' },
  ...{ sentiment: ' <mood>', language: ' <code>', new: '', withoutGone: '', wholeThreads: '', saved: ' <name>' },
  ...{ code: ' <name>', codedBy: ' <source>' },
};
const FLAGS = Object.keys(VALUES) as (keyof typeof VALUES)[];

export function addFilterOptions(command: Command): Command {
  command.optionsGroup('Filters:');
  for (const name of FLAGS) {
    const schema = filtersSchema.shape[name].unwrap();
    const option = new Option(
      `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}${VALUES[name]}`,
      schema.description,
    );
    const parse = (value: string): string => {
      const problem = schema.safeParse(value).error?.issues[0];
      if (problem) throw new InvalidArgumentError(problem.message);
      return value;
    };
    command.addOption(name === 'sentiment' ? option.choices(MOODS) : VALUES[name] ? option.argParser(parse) : option);
  }
  return command.optionsGroup('Options:');
}

export const searchFrom = (project: Project, query: string | undefined, flags: Filters): Search =>
  searchOf(project, { ...Object.fromEntries(FLAGS.map((name) => [name, flags[name]])), query });
