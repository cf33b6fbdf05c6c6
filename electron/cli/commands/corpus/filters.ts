import { type Command, InvalidArgumentError, Option } from 'commander';
import { MOODS } from '../../../../shared/corpus.ts';
import { type Comparison, comparisonWith, type Search } from '../../../../shared/search.ts';
import { type Filters, filtersSchema, searchOf } from '../../../engine/api/filters.ts';
import type { Project } from '../../../engine/api/project.ts';
import { savedSearch } from '../../../engine/api/watching.ts';

const VALUES: Record<Exclude<keyof Filters, 'query'>, string> = {
  ...{ forum: ' <name>', board: ' <name>', author: ' <name>', since: ' <date>', until: ' <date>' },
  ...{
    sentiment: ' <mood>',
    language: ' <code>',
    new: '',
    withoutGone: '',
    wholeThreads: '',
    saved: ' <name>',
    unread: '',
  },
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

export const compareOption = (): Option =>
  new Option('--compare <query>', 'another query to chart under the same filters (repeatable)').argParser(
    (query, queries: string[] = []) => [...queries, query],
  );

/** Those of the flags, or else those of the saved search that the flags start from. */
export const comparedFrom = (
  project: Project,
  { compare, saved }: Filters & { compare?: string[] },
): Comparison[] | undefined =>
  compare?.map(comparisonWith) ?? (saved === undefined ? undefined : savedSearch(project, saved).compared);
