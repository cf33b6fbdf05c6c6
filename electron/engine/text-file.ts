import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { codeOf, FocusError, messageOf } from '../../shared/errors.ts';

/** Far above any real recipe, topic, cookie or list file, and low enough to refuse a wrong file at once. */
const DEFAULT_MAX_BYTES = 64 * 2 ** 20;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** Why a file operation failed, in plain words. */
export const fileProblem = (error: unknown): string => FILE_PROBLEMS[codeOf(error)] ?? messageOf(error);

/** What a person saved or piped in: UTF-8, UTF-16 with its byte order mark, or what Notepad and Excel call "ANSI". */
export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** Reads a file that a person saved, with any line ends (returned as `\n`). */
export function readTextFile(file: string, what: string, maxBytes: number = DEFAULT_MAX_BYTES): string {
  try {
    if (fs.statSync(file).size > maxBytes) throw new Error(`it is larger than ${Math.round(maxBytes / 2 ** 20)} MB`);
    return textOf(fs.readFileSync(file)).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new FocusError(`Cannot read the ${what} ${file}: ${fileProblem(error)}.`);
  }
}

/** Replaces a file in one step, so that a full disk cannot spoil what was there. */
export function writeTextFile(file: string, what: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    // Renaming would replace a link, a pipe or a device instead of writing to it.
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) {
      fs.writeFileSync(file, text);
      return;
    }
    fs.writeFileSync(draft, text);
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new FocusError(`Cannot write the ${what} ${file}: ${fileProblem(error)}.`);
  }
}
