import { addressOf, plainHostOf } from './address.ts';

/** A site has only so many kinds of page under one folder. More names than this are members, tags or titles. */
const MOST_KINDS = 12;
const PLAIN_WORD = /^[a-z_.]{1,24}$/i;
const SCRIPT_NAME = /^[a-z_-]+\.(?:php\d?|aspx?|cgi|pl|jsp|cfm)$/i;

/** Keeps the words that stand right before numbers, as in `thread-12-1.html` and `msg12`, unless it is a title. */
function roughly(part: string): string {
  if (part === '' || PLAIN_WORD.test(part) || SCRIPT_NAME.test(part)) return part;
  const numbered = part.replace(/\d+/g, '0');
  return /^[a-z]{0,12}(?:[-_.,]*0|[.,][a-z]{1,8})+$/i.test(numbered) ? numbered : '*';
}

/** Tells which addresses are of one kind, before any rule is known. */
export class UrlShapes {
  readonly #names = new Map<string, Set<string>>();

  /** Every address is to be seen before any shape is asked for. */
  see(url: string): void {
    this.#walk(url, (place, name) => {
      const names = this.#names.get(place) ?? new Set();
      if (names.size <= MOST_KINDS) this.#names.set(place, names.add(name));
      return name;
    });
  }

  of(url: string): string {
    const isOneOfMany = (place: string): boolean => (this.#names.get(place)?.size ?? 0) > MOST_KINDS;
    return this.#walk(url, (place, name) => (/^[a-z_]+$/i.test(name) && isOneOfMany(place) ? '*' : name));
  }

  #walk(url: string, onFolder: (place: string, name: string) => string): string {
    const [path = '', query] = addressOf(url).split(/\?(.*)/s);
    const names = path.split('/').map(roughly);
    // The top folders are the site's own sections, however many.
    const folders = names.map((name, at) => (at < 2 ? name : onFolder(`${at} ${names[at - 1]}`, name)));
    return plainHostOf(url) + folders.join('/') + (query ? `?${query.replace(/[^=&;/]+/g, roughly)}` : '');
  }
}
