import { FocusError, messageOf } from '../../shared/errors.ts';
import { readTextFile } from './text-file.ts';

/** A kind of JSON file that users hand each other, and that names its own format and version. */
export interface FileFormat {
  format: string;
  version: number;
  /** What messages call it. */
  what: string;
  maxBytes?: number;
}

function parse(file: string, { what, maxBytes }: FileFormat): Record<string, unknown> {
  const text = readTextFile(file, what, maxBytes);
  try {
    return Object(JSON.parse(text));
  } catch (error) {
    throw new FocusError(`${file} is not a ${what}, or is cut short: it is not valid JSON (${messageOf(error)}).`);
  }
}

/** Checks the format and the version, and leaves the rest to the caller. */
export function readFormatFile(file: string, kind: FileFormat): Record<string, unknown> {
  const json = parse(file, kind);
  const version = json.format === kind.format ? Number(json.version) : Number.NaN;
  if (version > kind.version)
    throw new FocusError(`${file} was written by a newer Focus Studio (format ${json.version}). Update to use it.`);
  if (version !== kind.version) throw new FocusError(`${file} is not a Focus Studio ${kind.what}.`);
  return json;
}

export const formatFileText = ({ format, version }: FileFormat, content: object): string =>
  `${JSON.stringify({ format, version, ...content }, null, 2)}\n`;
