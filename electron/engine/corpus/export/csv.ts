import { stringify } from 'csv-stringify/sync';
import { cellOf, type Table } from './tables.ts';

/** Excel spills what goes past 32,767 characters into new cells, where it could run as a formula. */
const MAX_CELL_CHARACTERS = 32_000;
/** What spreadsheets take for the start of a formula, some of them also after white space or in full width. */
const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** Rows for each call of the library, whose set-up costs more than a row. */
const BATCH_ROWS = 100;

const toCsv = (records: unknown[][]): string =>
  stringify(records, { record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ });

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. Lists are JSON. */
export function* csvChunks({ columns, rows }: Table, note: (sentence: string) => void): Generator<string> {
  const names = Object.keys(columns);
  let cutCells = 0;
  const safeCell = (value: unknown): unknown => {
    if (value === null || typeof value === 'number') return value;
    let text = typeof value === 'string' ? value : JSON.stringify(value);
    if (text.length > MAX_CELL_CHARACTERS) {
      cutCells++;
      text = `${text.slice(0, MAX_CELL_CHARACTERS).toWellFormed()}…`;
    }
    return FORMULA_START.test(text) ? `'${text}` : text;
  };

  yield `\ufeff${toCsv([names])}`;
  const batch: unknown[][] = [];
  for (const row of rows) {
    batch.push(names.map((name) => safeCell(cellOf(row, name))));
    if (batch.length === BATCH_ROWS) yield toCsv(batch.splice(0));
  }
  yield toCsv(batch);
  if (cutCells > 0)
    note(`Cells too long for a spreadsheet were cut: ${cutCells}. JSON Lines and Parquet keep them whole.`);
}
