import fs from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';

/** Parses an option that counts something. */
export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,14}$/.test(value.trim())) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(value);
}

/** The flag that commander gives this name: `--coded-by` for `codedBy`. */
export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description} (repeatable)`).argParser((value, values: string[] = []) => [...values, value]);

const WEB_ADDRESS = /^https?:\/\//i;
const START_OF_PATH = /^(?:[./\\~]|[a-z]:[\\/])/i;

/** Tells a path from an address. A mistyped path, which starts as one or fits `fileName`, is not looked up as a host. */
export const isPath = (text: string, fileName: RegExp): boolean =>
  !WEB_ADDRESS.test(text) && (START_OF_PATH.test(text) || fileName.test(text) || fs.existsSync(text));
