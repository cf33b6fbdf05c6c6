import { type Command, InvalidArgumentError, Option } from 'commander';
import { CODE_SOURCES } from '../../../../shared/codes.ts';
import { MOODS } from '../../../../shared/corpus.ts';
import { type Comparison, comparisonWith, comparisonWithCode, type Search } from '../../../../shared/search.ts';
import { predictionGaps } from '../../../engine/api/codes.ts';
import { chooseCode, type Filters, filtersSchema, searchOf } from '../../../engine/api/filters.ts';
import type { Project } from '../../../engine/api/project.ts';
import { savedSearch } from '../../../engine/api/watching.ts';
import { flagOf, repeatable } from '../../arguments.ts';
import { say } from '../../terminal.ts';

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
  ...{ code: ' <name>', codedBy: ' <source>', model: '' },
};
const FLAGS = Object.keys(VALUES) as (keyof typeof VALUES)[];

export function addFilterOptions(command: Command): Command {
  command.optionsGroup('Filters:');
  for (const name of FLAGS) {
    const schema = filtersSchema.shape[name].unwrap();
    const option = new Option(`${flagOf(name)}${VALUES[name]}`, schema.description);
    const parse = (value: string): string => {
      const problem = schema.safeParse(value).error?.issues[0];
      if (problem) throw new InvalidArgumentError(problem.message);
      return value;
    };
    command.addOption(name === 'sentiment' ? option.choices(MOODS) : VALUES[name] ? option.argParser(parse) : option);
  }
  return command.optionsGroup('Options:');
}

function warnOfGaps(project: Project, searches: Search[]): void {
  for (const gap of predictionGaps(project, searches)) say(`Warning: ${gap}`);
}

export function searchFrom(project: Project, query: string | undefined, flags: Filters): Search {
  const search = searchOf(project, { ...Object.fromEntries(FLAGS.map((name) => [name, flags[name]])), query });
  warnOfGaps(project, [search]);
  return search;
}

export interface CompareFlags {
  compare?: string[];
  compareCode?: string[];
}

export const compareOption = (): Option =>
  repeatable('--compare <query>', 'another query to chart under the same filters');

export const compareCodeOption = (): Option =>
  repeatable('--compare-code <name>', "a line for a code: people's, or NAME:model or NAME:either");

function codeLine(project: Project, typed: string): Comparison {
  const source = CODE_SOURCES.find((each) => typed.endsWith(`:${each}`));
  return comparisonWithCode(chooseCode(project, source ? typed.slice(0, -source.length - 1) : typed), source);
}

/** Those of the flags, or else those of the saved search that the flags start from. */
export function comparedFrom(project: Project, flags: Filters & CompareFlags): Comparison[] | undefined {
  const { compare = [], compareCode = [], saved } = flags;
  const given = [...compare.map(comparisonWith), ...compareCode.map((typed) => codeLine(project, typed))];
  const compared = given.length > 0 ? given : saved === undefined ? undefined : savedSearch(project, saved).compared;
  warnOfGaps(project, compared?.map(({ change }) => change) ?? []);
  return compared;
}
