import * as z from 'zod';
import { CODE_SOURCES, type Code, isSameName } from '../../../shared/codes.ts';
import { MOODS } from '../../../shared/corpus.ts';
import { edgeDay } from '../../../shared/days.ts';
import { UsageError } from '../../../shared/errors.ts';
import type { Search } from '../../../shared/search.ts';
import { unreadOf } from '../../../shared/watching.ts';
import { listCodes } from '../store/codes.ts';
import { boardEntries } from '../store/corpus-browse.ts';
import { checkScored } from '../store/model-scores.ts';
import type { Project } from '../store/project.ts';
import { savedSearches } from '../store/saved-searches.ts';
import { modelSettings } from '../store/score-source.ts';
import { chooseForums } from './choose.ts';
import { checked, typedDay } from './operation.ts';

/** How many of the possible names an error lists. */
const CHOICES_LISTED = 12;

const nameOrNumber = z.string().or(z.int());

/** A search as a person writes it. The descriptions are the help of the command and of the MCP server. */
export const filtersSchema = z
  .strictObject({
    query: z.string().describe('words, "a phrase", prefix*, AND, OR, NOT, NEAR/5, (brackets), title:word, author:name'),
    wholeThreads: z.boolean().describe('also every post of the threads whose title matches the query'),
    forum: nameOrNumber.describe('only this forum, by its name, number or address'),
    board: nameOrNumber.describe('only this board and those under it, by its name or number'),
    author: z.string().describe('only posts by this author, whatever the case, accents and spaces'),
    since: typedDay.describe('only posts from this day, month or year on (UTC), such as 2024-03-31, 2024-03 or 2024'),
    until: typedDay.describe('only posts up to the end of this day, month or year'),
    sentiment: z.enum(MOODS).describe('only posts of this sentiment'),
    model: z.boolean().describe('take sentiment from the language model: with a query, the opinion of its words'),
    language: z
      .string()
      .regex(/^[A-Za-z]{2}$/, 'It must be a two-letter code, such as en or zh.')
      .describe('only posts in this language'),
    code: z.string().describe('only posts with this code'),
    codedBy: z.enum(CODE_SOURCES).describe('whose code counts: person (the default), model or either'),
    new: z.boolean().describe('only posts that the last update brought'),
    withoutGone: z.boolean().describe('leave out posts that are gone from the site'),
    saved: z.string().describe('start from a saved search'),
    unread: z.boolean().describe('only what came since the saved search was last marked as read'),
  })
  .partial();
export type Filters = z.input<typeof filtersSchema>;

/** The one choice with this number or name, or failing that, with this in its name. */
export function choose<Choice extends { id?: number; name: string }>(
  what: string,
  typed: string,
  choices: Choice[],
): Choice {
  const wanted = typed.trim().toLowerCase();
  const exact = choices.filter(({ id, name }) => id?.toString() === wanted || name.toLowerCase() === wanted);
  const partial = choices.filter(({ name }) => name.toLowerCase().includes(wanted));
  const same = exact.filter(({ id, name }) => id === undefined && name === typed);
  if (same[0] && same.length === 1) return same[0];
  const found = exact.length > 0 || /^\d*$/.test(wanted) ? exact : partial;
  if (found[0] && found.length === 1) return found[0];
  const labels = (found.length > 0 ? found : choices).map(({ id, name }) => (id ? `${id} ${name}` : name));
  const listed = labels.slice(0, CHOICES_LISTED).join(', ') + (labels.length > CHOICES_LISTED ? ', …' : '');
  if (found.length > 1) throw new UsageError(`More than one ${what} fits "${typed}": ${listed}.`);
  throw new UsageError(`The project has no ${what} "${typed}".${listed && ` It has: ${listed}.`}`);
}

/** By its whole name, in any case: a part of one would give a post the wrong code unnoticed. */
export function chooseCode(project: Project, typed: string): Code {
  const codes = listCodes(project);
  const code = codes.find(({ name }) => isSameName(name, typed.trim().normalize()));
  if (code) return code;
  const listed = codes.map(({ name }) => name).join(', ');
  throw new UsageError(`The project has no code "${typed}".${listed && ` It has: ${listed}.`}`);
}

/** The search that the filters describe, over a saved one if they name it. `retitle` gives a board's title as it is shown. */
export function searchOf(project: Project, filters: Filters, retitle = (title: string): string => title): Search {
  const { forum, board, ...given } = checked(filtersSchema, filters);
  const kept = given.saved === undefined ? undefined : choose('saved search', given.saved, savedSearches(project));
  if (given.unread && !kept) throw new UsageError('Only a saved search knows what is unread. Name one.');
  const saved = kept && given.unread ? unreadOf(kept) : (kept?.search ?? {});
  const forumId = forum === undefined ? saved.forumId : chooseForums(project, String(forum))[0]?.id;
  const boards = () =>
    boardEntries(project)
      .filter((each) => each.forumId === (forumId ?? each.forumId))
      .map(({ id, title }) => ({ id, name: retitle(title) }));
  const search: Search = {
    ...saved,
    query: given.query || saved.query,
    wholeThreads: given.wholeThreads ?? saved.wholeThreads,
    forumId,
    boardId: board === undefined ? saved.boardId : choose('board', String(board), boards()).id,
    author: given.author ?? saved.author,
    memberId: given.author === undefined ? saved.memberId : undefined,
    from: edgeDay(given.since ?? '', 'first') ?? saved.from,
    to: edgeDay(given.until ?? '', 'last') ?? saved.to,
    mood: given.sentiment ?? saved.mood,
    // Whatever the studio shows, a command or a script gets the lexicon's scores unless it asks.
    byModel: given.model ?? (modelSettings(project).isOn ? false : undefined),
    language: given.language?.toLowerCase() ?? saved.language,
    codeId: given.code === undefined ? saved.codeId : chooseCode(project, given.code).id,
    codedBy: given.codedBy ?? saved.codedBy,
    isNew: given.new ?? saved.isNew,
    withoutGone: given.withoutGone ?? saved.withoutGone,
  };
  if (search.codedBy && !search.codeId) throw new UsageError('Name the code, as well as whose code counts.');
  if (search.from && search.to && search.from > search.to) {
    throw new UsageError(`The first day, ${search.from}, is later than the last, ${search.to}.`);
  }
  if (search.byModel) checkScored(project, search);
  return search;
}
