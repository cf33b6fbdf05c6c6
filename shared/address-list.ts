import { parse } from 'csv-parse/browser/esm/sync';
import { FocusError, messageOf } from './errors.ts';
import { agreeing, formatCount } from './format.ts';

/** Each forum holds a few pages in memory while it runs, and a connection. */
const MAX_LISTED_FORUMS = 1000;
/** A queue's list is only held while it is checked. This many take a few hundred megabytes. */
export const MAX_QUEUED_FORUMS = 200_000;

/** Commas come last, since the other tables hold them in numbers and notes. */
const SEPARATORS = ['\t', ';', '|', ','];

const WITH_SCHEME = /^\S+:\/\//;
/** A name with a top-level domain, an IP address or a port, so that no number, date or e-mail address passes. */
const BARE_HOST = /^(?:[^\s/@]+\.\p{L}[\p{L}\d-]+|\d+(?:\.\d+){3}|localhost)(?::\d+)?(?:[/?]|$)/u;

interface Row {
  line: number;
  /** The words of each cell. */
  cells: string[][];
}

const isWhole = (cell: string[] = []): boolean => cell.some((word) => WITH_SCHEME.test(word));
const isAddress = (cell: string[] = []): boolean => isWhole(cell) || BARE_HOST.test(cell[0] ?? '');

/** A spreadsheet's row may begin with a rank, as in "#1 Garden Forum". */
const COMMENT = /^[ \t]*#(?!\d.*[,;|\t]).*$/gm;
const LIST_MARK = /^[ \t]*(?:\d+[.)]|[-*•]) +/gm;

const wordsOf = (cell: string): string[] =>
  (cell.replace(/[,;](?=https?:\/\/)/gi, ' ').match(/[^\s"]+/g) ?? []).map((word) => word.replace(/[,;]+$/, ''));

/** Whether the sign stands where no address holds it: before any path, after a slash or a quote, or before a gap or another address. */
const partsCells = (line: string, sign: string): boolean =>
  sign === '\t' ||
  new RegExp(`^(?:\\w+://)?[^/]*[${sign}]|[/"][${sign}]|[${sign}](?:["\\s]|https?:|$)`, 'i').test(line);

/** Addresses hold commas and semicolons too (`/topic,12.html`), so these part columns only in a file that shows it. */
function separatorOf(text: string, file: string | undefined): string {
  const lines = text
    .replace(/"[^"]*"/g, '""')
    .split('\n')
    .filter((line) => line.trim());
  const linesWith = (sign: string): string[] => lines.filter((line) => line.includes(sign));
  const usual = SEPARATORS.filter((sign) => linesWith(sign).length > 0 && linesWith(sign).length >= lines.length / 2);
  const shown = usual.find((sign) => linesWith(sign).some((line) => partsCells(line, sign)));
  const doubtful = usual.find((sign) => linesWith(sign).length === lines.length);
  // A spreadsheet pastes with tabs, so only a file leaves room for doubt.
  if (file && doubtful && !shown) {
    throw new FocusError(
      `Every line of ${file} has a "${doubtful}", which may end the address or belong to it. Put the addresses in double quotes.`,
    );
  }
  return shown ?? '\t';
}

function readRows(text: string, file: string | undefined): Row[] {
  const delimiter = separatorOf(text, file);
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      on_record(record: string[], { lines }) {
        if (record.join('').trim()) rows.push({ line: lines, cells: record.map(wordsOf) });
        return null;
      },
    });
  } catch (error) {
    throw new FocusError(`Cannot read the list${file ? ` ${file}` : ''}: ${messageOf(error)}.`);
  }
  return rows;
}

/** A forum's name may look like a host, so a column of whole URLs goes first. */
function addressColumn(rows: Row[]): number {
  const firstWith = (test: (cell: string[]) => boolean): number | undefined =>
    rows.map(({ cells }) => cells.findIndex(test)).find((column) => column >= 0);
  return firstWith(isWhole) ?? firstWith(isAddress) ?? 0;
}

/** Whole addresses that follow one another. A name may come before them, and a remark after. */
function addressesOfCell(words: string[] = []): string[] {
  const start = BARE_HOST.test(words[0] ?? '') ? 0 : words.findIndex((word) => WITH_SCHEME.test(word));
  const [first, ...rest] = words.slice(Math.max(start, 0));
  const end = rest.findIndex((word) => !WITH_SCHEME.test(word));
  return first ? [first, ...rest.slice(0, end < 0 ? undefined : end)] : [];
}

/**
 * The addresses in a file, or in pasted text if no `file` is named: one on each line, a spreadsheet's first column of
 * them, or several in one row. Blank lines, `#` comments and headings are passed over. Each comes once, as it was typed.
 */
export function addressesIn(
  text: string,
  file?: string,
  most = MAX_LISTED_FORUMS,
): { line: number; address: string }[] {
  const rows = readRows(
    text
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replace(COMMENT, '')
      .replace(LIST_MARK, ''),
    file,
  );
  const column = addressColumn(rows);
  const start = rows.findIndex(({ cells }) => isAddress(cells[column]));
  const found = rows.slice(start < 0 ? rows.length : start).flatMap(({ line, cells }) => {
    const isAllAddresses = rows.length === 1 && cells.every((cell) => isWhole(cell) || cell.length === 0);
    const taken = isAllAddresses ? cells : [cells[column] ?? cells.find(isAddress)];
    return taken.flatMap(addressesOfCell).map((address) => ({ line, address }));
  });
  const listed = [...Map.groupBy(found, ({ address }) => address).values()].flatMap(([first]) => first ?? []);
  if (listed.length > most)
    throw new FocusError(`${file ?? 'The list'} holds ${listed.length} URLs, and the most is ${most}.`);
  return listed;
}

/** The line of each whole URL that is not among those listed, unless a `#` stands right before it. */
function otherUrlsIn(text: string, listed: { address: string }[]): number[] {
  const addresses = new Set(listed.map(({ address }) => address.replace(/^[<'(]/, '')));
  const longestFirst = [...new Set(addresses.values().map(({ length }) => length))].sort((a, b) => b - a);
  return text.split('\n').flatMap((line, at) => {
    if (/^\s*#\s*\S+:\/\//.test(line)) return [];
    const lines: number[] = [];
    let listedUntil = 0;
    for (const { index, 1: scheme } of line.matchAll(/(https?:\/\/)|\b\w/gi)) {
      if (index < listedUntil) continue;
      const length = longestFirst.find((each) => addresses.has(line.slice(index, index + each)));
      if (length) listedUntil = index + length;
      else if (scheme) lines.push(at + 1);
    }
    return lines;
  });
}

/** Says which whole URLs of a list were passed over, if any were. */
export function remarkWarning(text: string, listed: { address: string }[], file = 'the list'): string | null {
  const [first, ...rest] = otherUrlsIn(text, listed);
  if (!first) return null;
  const more =
    rest.length > 0 ? `, and so ${agreeing(rest.length, 'was', 'were')} ${formatCount(rest.length)} more` : '';
  return `An address on line ${first} of ${file} was taken for a remark${more}. To crawl it, give it a line of its own.`;
}
