import { windowTitleOf } from '../../page/posts/read/title.ts';
import { originOf } from '../../url/address.ts';
import { distinct, numberShape } from '../../url/fields.ts';
import { numberedPieces } from '../recipe/field-pieces.ts';
import type { PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';
import { isHeadedBy } from './page-kind.ts';

/** The end of a link that jumps to a thread's first unread or last post. */
const JUMP_WORD =
  /(?:(?<=\/)|[?&;.])(?:\w+=)?(?:get|goto|view|first)?(?:un(?:read|seen)|new(?:est|post|comment)?|last(?:post|page|comment)?|latest|(?:msg|post-?|p=|pid=)\d+)\/?$/i;
/** A post's place in its thread. */
const JUMP_NUMBER = /\/\d+\/?$/;
const MAX_TRIES = 2;

export interface Shortened<T> {
  links: T[];
  /** Patterns for the ends that were cut off. */
  ends: string[];
}

function endOf({ address }: PlacedLink): string {
  const end = JUMP_WORD.exec(address) ?? JUMP_NUMBER.exec(address);
  return end && (JUMP_WORD.test(address) || /\d/.test(address.slice(0, end.index))) ? end[0] : '';
}

/** Whether links with one kind of end still lead to their threads without it. */
async function worksWithout(explorer: Explorer, links: PlacedLink[]): Promise<boolean> {
  const { sampler } = explorer;
  const cut = (link: PlacedLink): string => link.address.slice(0, -endOf(link).length);
  // An end that tells the threads apart is their id.
  if (
    distinct(links.map((link) => cut(link).replace(/\D+/g, ' '))).length <
    distinct(links.map((link) => link.text)).length
  )
    return false;
  const read = links.filter((link) => sampler.known(link.url));
  for (const link of [...read, ...links].slice(0, MAX_TRIES)) {
    const whole = await sampler.read(link.url);
    const url = new URL(originOf(link.url) + cut(link)).href;
    const isOffered = whole?.page.elements.some(
      (element) => sampler.keyOf(whole.page.linkOf(element)?.url ?? link.url) === sampler.keyOf(url),
    );
    if (!whole || (!isOffered && !JUMP_WORD.test(link.address))) continue;
    const short = await sampler.read(url);
    if (short && (isHeadedBy(short.page, link.text) || windowTitleOf(short.page) === windowTitleOf(whole.page)))
      return true;
  }
  return false;
}

/** Turns rows' links to a thread's first unread or last post into links to its first page. */
export async function withoutJumps<T extends PlacedLink>(explorer: Explorer, links: T[]): Promise<Shortened<T>> {
  const shortened: Shortened<T> = { links: [], ends: [] };
  for (const [shape, same] of Map.groupBy(links, (link) => numberShape(endOf(link)))) {
    if (shape === '' || !(await worksWithout(explorer, same))) {
      shortened.links.push(...same);
      continue;
    }
    shortened.ends.push(
      numberedPieces(same.map(endOf))
        .map((piece) => piece.source)
        .join(''),
    );
    for (const link of same) {
      const address = link.address.slice(0, -endOf(link).length);
      shortened.links.push({ ...link, address, url: new URL(originOf(link.url) + address).href });
    }
  }
  return shortened;
}

/** Lets a pattern match links with those ends too, and has them cut off. */
export const withOmitted = (pattern: string, ends: string[]): string =>
  ends.length === 0 ? pattern : `${pattern.slice(0, -1)}(?<omit>${ends.join('|')})?$`;
