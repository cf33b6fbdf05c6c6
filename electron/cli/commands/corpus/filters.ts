import { type Command, InvalidArgumentError, Option } from 'commander';
import { MOODS, type Mood } from '../../../../shared/corpus.ts';
import { UsageError } from '../../../../shared/errors.ts';
import type { Search } from '../../../../shared/search.ts';
import { boardEntries } from '../../../engine/store/corpus-browse.ts';
import type { Project } from '../../../engine/store/project.ts';
import { savedSearches } from '../../../engine/store/search.ts';
import { dayParser } from '../../day-flag.ts';
import { chooseForums } from '../../forums/choose.ts';

export interface FilterFlags {
  forum?: string;
  board?: string;
  author?: string;
  since?: string;
  until?: string;
  sentiment?: Mood;
  language?: string;
  new?: boolean;
  saved?: string;
}

/** How many of the possible names an error lists. */
const CHOICES_LISTED = 12;

function languageCode(value: string): string {
  if (!/^[a-z]{2}$/i.test(value)) throw new InvalidArgumentError('It must be a two-letter code, such as en or zh.');
  return value.toLowerCase();
}

export function addFilterOptions(command: Command): Command {
  return command
    .optionsGroup('Filters:')
    .option('--forum <name>', 'only this forum, by its name, number or address')
    .option('--board <name>', 'only this board and those under it, by its name or number')
    .option('--author <name>', 'only posts by this author')
    .option('--since <date>', 'only posts from this day, month or year on (UTC)', dayParser('first'))
    .option('--until <date>', 'only posts up to the end of this day, month or year', dayParser('last'))
    .addOption(new Option('--sentiment <mood>', 'only posts of this sentiment').choices(MOODS))
    .option('--language <code>', 'only posts in this language', languageCode)
    .option('--new', 'only posts that the last update brought')
    .option('--saved <name>', 'start from a saved search')
    .optionsGroup('Options:');
}

interface Choice<Value> {
  value: Value;
  label: string;
  names: (string | number | null)[];
}

/** The one choice with this name, or failing that, with this in its name. */
function choose<Value>(what: string, typed: string, choices: Choice<Value>[]): Value {
  const wanted = typed.trim().toLowerCase();
  const exact = choices.filter(({ names }) => names.some((name) => String(name).toLowerCase() === wanted));
  const isPart = (name: unknown): boolean => typeof name === 'string' && name.toLowerCase().includes(wanted);
  const found = exact.length > 0 || /^\d*$/.test(wanted) ? exact : choices.filter(({ names }) => names.some(isPart));
  if (found[0] && found.length === 1) return found[0].value;
  const labels = (found.length > 0 ? found : choices).map(({ label }) => label);
  const listed = labels.slice(0, CHOICES_LISTED).join(', ') + (labels.length > CHOICES_LISTED ? ', …' : '');
  if (found.length > 1) throw new UsageError(`More than one ${what} fits "${typed}": ${listed}.`);
  throw new UsageError(`The project has no ${what} "${typed}".${listed && ` It has: ${listed}.`}`);
}

function savedSearch(project: Project, typed: string): Search {
  const choices = savedSearches(project).map(({ name, search }) => ({ value: search, label: name, names: [name] }));
  return choose('saved search', typed, choices);
}

function boardIdOf(project: Project, typed: string, forumId: number | undefined): number {
  const choices = boardEntries(project)
    .filter((board) => board.forumId === (forumId ?? board.forumId))
    .map(({ id, title }) => ({ value: id, label: `${id} ${title}`, names: [id, title] }));
  return choose('board', typed, choices);
}

/** The search that the flags describe. What they give overrides what a saved search holds. */
export function searchFrom(project: Project, query: string | undefined, flags: FilterFlags): Search {
  const saved = flags.saved === undefined ? {} : savedSearch(project, flags.saved);
  const forumId = flags.forum === undefined ? saved.forumId : chooseForums(project, flags.forum)[0]?.id;
  const search: Search = {
    ...saved,
    query: query || saved.query,
    forumId,
    boardId: flags.board === undefined ? saved.boardId : boardIdOf(project, flags.board, forumId),
    author: flags.author ?? saved.author,
    from: flags.since ?? saved.from,
    to: flags.until ?? saved.to,
    mood: flags.sentiment ?? saved.mood,
    language: flags.language ?? saved.language,
    isNew: flags.new ?? saved.isNew,
  };
  if (search.from && search.to && search.from > search.to) throw new UsageError('--since is later than --until.');
  return search;
}
