export const WAYBACK_ORIGIN = 'https://web.archive.org';

/** The Wayback Machine's captures of a forum. */
export interface WaybackCopy {
  /** A page of the forum, at its original address. */
  url: string;
  /** The archive's origin. */
  archive: string;
  /** Only captures made at or after, and before, these times (ISO 8601). */
  since?: string;
  until?: string;
}

/** Where a copy of a forum is: folders, WARC and WACZ files by their full paths, or the Wayback Machine. */
export type CopyPlace = { paths: string[] } | WaybackCopy;

export const describeCopy = (place: CopyPlace): string =>
  'paths' in place
    ? place.paths.map((path) => path.split(/[\\/]/).at(-1)).join(', ')
    : `the Wayback Machine${place.archive === WAYBACK_ORIGIN ? '' : ` at ${place.archive}`}`;
