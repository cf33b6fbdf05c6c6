import { type Command, Option } from 'commander';
import type { CopyPlace } from '../../../shared/copies.ts';
import { UsageError } from '../../../shared/errors.ts';
import { filesPlace, waybackPlace } from '../../engine/api/copies.ts';
import { isPath } from '../arguments.ts';
import { dayParser } from '../day-flag.ts';

export interface CopyFlags {
  wayback?: boolean;
  waybackUrl?: string;
  capturedSince?: string;
  capturedUntil?: string;
}

const isCopy = (text: string): boolean => isPath(text, /\.(?:warc|warc\.gz|wacz)$/i);

export function addCopyOptions(command: Command): Command {
  const ofWayback = (flags: string, description: string): Option =>
    new Option(flags, description).implies({ wayback: true });
  return command
    .option('--wayback', 'read the Wayback Machine’s captures of URL, and not the site')
    .addOption(ofWayback('--wayback-url <origin>', 'another archive with the same interface'))
    .addOption(
      ofWayback('--captured-since <date>', 'only its captures from this day, month or year on').argParser(
        dayParser('first'),
      ),
    )
    .addOption(
      ofWayback('--captured-until <date>', 'only its captures up to the end of this one').argParser(dayParser('last')),
    );
}

/** The copy that the command's arguments name; undefined if they name a site, or nothing. */
export function copyPlaceOf(given: string[], flags: CopyFlags): CopyPlace | undefined {
  const [url] = given;
  if (flags.wayback) {
    if (url === undefined || given.length > 1)
      throw new UsageError('--wayback needs one URL: a page of the forum, at its original address.');
    return waybackPlace({ url, archive: flags.waybackUrl, since: flags.capturedSince, until: flags.capturedUntil });
  }
  if (given.length > 1 && !given.some(isCopy)) throw new UsageError('Give one URL. For many forums, use --list.');
  return given.some(isCopy) ? filesPlace(given) : undefined;
}
