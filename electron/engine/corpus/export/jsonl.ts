/** JSON allows these raw, but some readers end a line at them, and a terminal obeys the controls. */
const UNSAFE_RAW = /[\u007f-\u009f\u2028\u2029]/g;

export const escapeForJson = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export function* jsonLines(rows: Iterable<object>): Generator<string> {
  for (const row of rows) yield `${JSON.stringify(row).replace(UNSAFE_RAW, escapeForJson)}\n`;
}
