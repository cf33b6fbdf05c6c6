import { formatPercent } from '../../../shared/format.ts';
import type { Inspection } from '../../engine/api/inspect.ts';
import { formatTable, print } from '../terminal.ts';

const MAX_SHOWN = 10;
const EXCERPT_LENGTH = 100;

const TYPE_NAMES = {
  index: 'index page: a list of boards or threads',
  thread: 'thread page: the posts of one discussion',
  other: 'other page: neither a list of threads nor posts',
};

/** JSON leaves some control characters as they are, and `print` would drop them. Escaped, they stay data. */
export function printJson(value: object): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value).replace(/\p{Cc}/gu, escaped));
}

function excerpt(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ').trim()];
  return characters.slice(0, EXCERPT_LENGTH).join('') + (characters.length > EXCERPT_LENGTH ? '…' : '');
}

function section<T>(heading: string, items: T[], show: (item: T) => string): string[] {
  if (items.length === 0) return [];
  const more = items.length > MAX_SHOWN ? [`  … and ${items.length - MAX_SHOWN} more, which --format json shows`] : [];
  return ['', `${heading} (${items.length})`, ...items.slice(0, MAX_SHOWN).map((item) => `  ${show(item)}`), ...more];
}

/** An inspection for a person to read. */
export function describeInspection(inspection: Inspection): string {
  const { url, type, confidence, reasons, threadTitle, board, pageNumber, nextUrl } = inspection;
  const facts: [string, string | number | null][] = [
    ['Page', url],
    ['Type', `${TYPE_NAMES[type]} (${formatPercent(confidence)} sure)`],
    ...reasons.map((reason, at): [string, string] => [at === 0 ? 'Why' : '', reason]),
    ['Thread', threadTitle],
    ['Board', board],
    ['Page number', pageNumber],
    ['Next page', nextUrl],
  ];
  return [
    formatTable(facts.flatMap(([name, value]) => (value === null ? [] : [[name, value]]))),
    ...section('Page-flipping links', inspection.flipUrls, String),
    ...section('Rows', inspection.rows, (row) => `${excerpt(row.text)}\n    ${row.url}`),
    ...section('Posts', inspection.posts, ({ author, time, timeText, text }) => {
      return `${author ?? 'unknown author'}, ${time ?? timeText ?? 'no time'}\n    ${excerpt(text)}`;
    }),
    ...section('Forms', inspection.forms, ({ method, action, searchable }) => {
      return `${method.toUpperCase()} ${action}${searchable ? ' (searchable)' : ''}`;
    }),
  ].join('\n');
}
