/** Markup, as opposed to text that has yet to be escaped. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Part = Html | string | number | false | null | undefined | Part[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('\n');
  return part || part === 0 ? String(part).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '') : '';
}

/** A template tag that escapes what is put into it. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.reduce((source, string, at) => source + sourceOf(parts[at - 1]) + string));
}
