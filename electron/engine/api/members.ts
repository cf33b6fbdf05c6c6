import { Writable } from 'node:stream';
import * as z from 'zod';
import type { ExportResult } from '../../../shared/corpus.ts';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import type { KeyedPage } from '../../../shared/ipc/channel.ts';
import {
  type Contact,
  MEMBER_FORMATS,
  MEMBER_SUBJECTS,
  type Member,
  type MemberOrder,
  type MemberPage,
  weightOf,
} from '../../../shared/members.ts';
import type { DoubtfulName } from '../../../shared/pseudonyms.ts';
import { searchSchema } from '../../../shared/search.ts';
import { csvChunks } from '../corpus/export/csv.ts';
import { type Chunks, writeFile, writeToStream, writeWhole } from '../corpus/export/destination.ts';
import { jsonLines } from '../corpus/export/jsonl.ts';
import { parquetChunks } from '../corpus/export/parquet.ts';
import { gexfChunks } from '../corpus/members/gexf.ts';
import { MEMBER_COLUMNS, memberTables, TIE_COLUMNS } from '../corpus/members/member-tables.ts';
import { Roster } from '../corpus/members/roster.ts';
import { tiesIn } from '../corpus/members/ties.ts';
import { pseudonymOptions, pseudonymsFor } from '../corpus/pseudonyms.ts';
import { postsAround, postsByYear } from '../store/authors.ts';
import { inSnapshot } from '../store/corpus-exports.ts';
import type { Project } from '../store/project.ts';
import { termsOf } from '../text/index-terms.ts';
import { plainName } from '../text/name-finder.ts';
import { checked, type RunOptions } from './operation.ts';

const MEMBERS_A_PAGE = 100;
/** More than a page shows or anyone reads. The network has them all. */
const MOST_CONTACTS = 50;

const spanOf = ({ firstPostedAt, lastPostedAt }: Member): number =>
  firstPostedAt && lastPostedAt ? Date.parse(lastPostedAt) - Date.parse(firstPostedAt) : 0;
const folded = (name: string): string => termsOf(name).join('') || name.trim();

export interface MemberList {
  forumId?: number;
  order?: MemberOrder;
  /** A part of the name, in any case and with or without accents and spaces. */
  name?: string;
}

export function listMembers(project: Project, { forumId, order = 'posts', name }: MemberList): Member[] {
  const { members } = Roster.of(project, forumId);
  const wanted = name && folded(name);
  const found = wanted ? members.filter((member) => folded(member.name).includes(wanted)) : members;
  if (order === 'posts') return found;
  if (order === 'years') {
    const spans = new Map(found.map((member) => [member, spanOf(member)]));
    return found.toSorted((a, b) => (spans.get(b) ?? 0) - (spans.get(a) ?? 0));
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return found.toSorted((a, b) => compare(a.name, b.name));
}

export function pageOfMembers(project: Project, list: MemberList, from: number): KeyedPage<Member, number> {
  const members = listMembers(project, list);
  const next = from + MEMBERS_A_PAGE;
  return { rows: members.slice(from, next), next: next < members.length ? next : null };
}

/** Those with this id, or who write or once wrote under this name. */
export function membersCalled(project: Project, forumId: number | undefined, typed: string): Member[] {
  const roster = Roster.of(project, forumId);
  const isCalled = (name: string): boolean => plainName(name) === plainName(typed);
  const found = roster.members.filter((member) => member.id === typed || roster.writerOf(member).names.some(isCalled));
  if (found.length === 0) throw new FocusError(`No post is signed "${typed}".`);
  return found;
}

/** Null for someone whom the project no longer has. */
export function memberPage(project: Project, forumId: number | undefined, id: string): MemberPage | null {
  const roster = Roster.of(project, forumId);
  const member = roster.members.find((each) => each.id === id);
  if (!member) return null;
  const writer = roster.writerOf(member);
  const ties = tiesIn(project, roster, postsAround(project, writer)).sort((a, b) => weightOf(b) - weightOf(a));
  const contacts = (own: 'source' | 'target', other: 'source' | 'target'): Contact[] =>
    ties
      .filter((tie) => tie[own] === member)
      .slice(0, MOST_CONTACTS)
      .map(({ [other]: { id, name }, nested, quotes, mentions, opener }) => ({
        id,
        name,
        nested,
        quotes,
        mentions,
        opener,
      }));
  const counted = postsByYear(project, writer);
  const [first = 0, last = -1] = [counted[0]?.[0], counted.at(-1)?.[0]];
  const posts = new Map(counted);
  const years = Array.from({ length: last - first + 1 }, (_, at): [number, number] => [
    first + at,
    posts.get(first + at) ?? 0,
  ]);
  return { ...member, years, answers: contacts('source', 'target'), answeredBy: contacts('target', 'source') };
}

/** The names that pseudonymising has to guess about, the most used first. */
export const doubtfulNames = (project: Project): DoubtfulName[] =>
  pseudonymsFor(project, { pseudonymise: true })?.doubtfulNames ?? [];

const exportSchema = z.strictObject({
  what: z.enum(MEMBER_SUBJECTS),
  format: z.enum(MEMBER_FORMATS, 'It must be jsonl, csv or parquet, or for the network gexf.').optional(),
  out: z.union([z.string().min(1), z.instanceof(Writable)], 'It must be a path or a writable stream.'),
  search: searchSchema.default({}),
  ...pseudonymOptions,
});

/** Writes the authors of a search's posts, or whom those posts answer. The count is of members or of ties. */
export async function exportMembers(
  project: Project,
  args: Omit<z.input<typeof exportSchema>, 'format'> & { format?: string },
  { signal }: RunOptions = {},
): Promise<ExportResult> {
  const { what, out, search, format: given, ...options } = checked(exportSchema, args);
  const format =
    given ?? MEMBER_FORMATS.find((each) => typeof out === 'string' && out.toLowerCase().endsWith(`.${each}`));
  if (format === 'gexf' && what !== 'network') throw new UsageError('Only the network can be exported as gexf.');
  const write = (place: string | Writable): Promise<ExportResult> =>
    inSnapshot(project, async () => {
      const result: ExportResult = { count: 0, notes: [] };
      const { members, ties } = memberTables(project, search, pseudonymsFor(project, options));
      const counted = <Row>(row: Row): Row => {
        result.count++;
        return row;
      };
      const table =
        what === 'members'
          ? { columns: MEMBER_COLUMNS, rows: members.values().map(counted) }
          : { columns: TIE_COLUMNS, rows: ties.map(counted) };
      const chunks = (): Chunks => {
        if (format === 'gexf') return gexfChunks(members, ties.map(counted));
        if (format === 'csv') return csvChunks(table, (note) => result.notes.push(note));
        return format === 'parquet' ? parquetChunks(table) : jsonLines(table.rows);
      };
      await (typeof place === 'string' ? writeFile(place, chunks(), signal) : writeToStream(place, chunks(), signal));
      return result;
    });
  return typeof out === 'string' ? writeWhole(out, { isFolder: false, projectFile: project.file }, write) : write(out);
}
