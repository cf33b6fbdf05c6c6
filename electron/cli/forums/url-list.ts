import { parse } from 'csv-parse/sync';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import { readTextFile } from '../../engine/text-file.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';

/** Each forum holds a few pages in memory while it runs, and a connection. */
const MAX_LISTED_FORUMS = 1000;

/** Commas come last, since the other tables hold them in numbers and notes. */
const SEPARATORS = ['\t', ';', '|', ','];

const WITH_SCHEME = /^\S+:\/\//;
/** A name with a top-level domain, an IP address or a port, so that no number, date or e-mail address passes. */
const BARE_HOST = /^(?:[^\s/@]+\.\p{L}[\p{L}\d-]+|\d+(?:\.\d+){3}|localhost)(?::\d+)?(?:[/?]|$)/u;

interface Row {
  line: number;
  /** The first word of each cell: a remark may follow an address. */
  cells: string[];
}

const isAddress = (cell = ''): boolean => WITH_SCHEME.test(cell) || BARE_HOST.test(cell);

/** Whether the sign stands where no address holds it: before any path, after a slash or a quote, or before a gap or another address. */
const partsCells = (line: string, sign: string): boolean =>
  sign === '\t' ||
  new RegExp(`^(?:\\w+://)?[^/]*[${sign}]|[/"][${sign}]|[${sign}](?:["\\s]|https?:|$)`, 'i').test(line);

/** Addresses hold commas and semicolons too (`/topic,12.html`), so these part columns only in a file that shows it. */
function separatorOf(text: string, file: string): string {
  const lines = text
    .replace(/"[^"]*"/g, '""')
    .split('\n')
    .filter((line) => /^\s*[^\s#]/.test(line));
  const linesWith = (sign: string): string[] => lines.filter((line) => line.includes(sign));
  const usual = SEPARATORS.filter((sign) => linesWith(sign).length > 0 && linesWith(sign).length >= lines.length / 2);
  const shown = usual.find((sign) => linesWith(sign).some((line) => partsCells(line, sign)));
  const doubtful = usual.find((sign) => linesWith(sign).length === lines.length);
  if (doubtful && !shown) {
    throw new FocusError(
      `Every line of ${file} has a "${doubtful}", which may end the address or belong to it. Put the addresses in double quotes.`,
    );
  }
  return shown ?? '\t';
}

function readRows(file: string): Row[] {
  const text = readTextFile(file, 'list').replace(/^[ \t]*#.*$/gm, '');
  const delimiter = separatorOf(text, file);
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      on_record(record: string[], { lines }) {
        rows.push({ line: lines, cells: record.map((cell) => /[^\s"]+/.exec(cell)?.[0].replace(/[,;]+$/, '') ?? '') });
        return null;
      },
    });
  } catch (error) {
    throw new FocusError(`Cannot read the list ${file}: ${messageOf(error)}.`);
  }
  return rows;
}

/** A forum's name may look like a host, so a column of whole URLs goes first. */
function addressColumn(rows: Row[]): number {
  const firstWith = (test: (cell: string) => boolean): number | undefined =>
    rows.map(({ cells }) => cells.findIndex(test)).find((column) => column >= 0);
  return firstWith((cell) => WITH_SCHEME.test(cell)) ?? firstWith(isAddress) ?? 0;
}

/** Reads a file with a URL on each line. Blank lines, `#` comments, and a spreadsheet's headings and other columns are passed over. */
export function readUrlList(file: string): string[] {
  const rows = readRows(file);
  const column = addressColumn(rows);
  const start = rows.findIndex(({ cells }) => isAddress(cells[column]));
  if (start < 0) throw new FocusError(`${file} holds no URL. Put one on each line.`);
  const urls = rows.slice(start).flatMap(({ line, cells }) => {
    const cell = cells[column] ?? cells.find(isAddress);
    try {
      return cell ? parseTypedUrl(cell) : [];
    } catch (error) {
      throw new FocusError(`Line ${line} of ${file}: ${messageOf(error)}`);
    }
  });
  if (urls.length > MAX_LISTED_FORUMS)
    throw new FocusError(`${file} holds ${urls.length} URLs, and the most is ${MAX_LISTED_FORUMS}.`);
  return [...new Set(urls)];
}
