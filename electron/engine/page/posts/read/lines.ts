import type { Element } from 'domhandler';

export interface Line {
  text: string;
  /** The line breaks before it: 1, or 2 for a new paragraph. */
  breaks: number;
  links: Element[];
  /** True if markup sets it apart as the header of a quote. */
  isHeader: boolean;
  isCode: boolean;
}

/** Collects text in lines, as a browser would lay it out. */
export class Lines {
  readonly all: Line[] = [];
  #breaks = 1;
  #open: Line | null = null;
  #links: Element[] = [];
  #hasSpace = false;

  /** Text whose white space means nothing. */
  write(text: string, isHeader = false): void {
    const spaced = text.replace(/[\s\u200b]{2,}|[^\S ]|\u200b/g, (gap) => (/\s/.test(gap) ? ' ' : ''));
    const words = spaced.trim();
    if (words) this.#append(this.#open && (this.#hasSpace || spaced.startsWith(' ')) ? ` ${words}` : words, isHeader);
    if (spaced) this.#hasSpace = spaced.endsWith(' ');
  }

  /** Code, whose indentation counts. */
  writeCode(text: string): void {
    this.#append(text, false).isCode = true;
  }

  /** Plain text, whose line ends and indentation count. */
  writePlain(text: string): void {
    for (const [i, part] of text.split('\n').entries()) {
      if (i > 0 && this.#open?.text.trim() === '') {
        this.#breaks = (this.all.pop() as Line).breaks;
        this.#open = null;
      }
      if (i > 0) this.addBreak();
      if (part) this.#append(part, false);
    }
  }

  #append(text: string, isHeader: boolean): Line {
    if (!this.#open) {
      this.#open = { text: '', breaks: this.#breaks, links: this.#links, isHeader, isCode: false };
      this.all.push(this.#open);
      this.#breaks = 0;
    }
    this.#open.text += text;
    this.#open.isHeader &&= isHeader;
    return this.#open;
  }

  addLink(link: Element): void {
    this.#links.push(link);
  }

  /** Ends the line, with at least this many breaks before the next. */
  endLine(breaks: number): void {
    if (this.#open) this.#links = [];
    this.#open = null;
    this.#breaks = Math.max(this.#breaks, breaks);
  }

  /** A `<br>`: two in a row leave a line empty. */
  addBreak(): void {
    this.endLine(Math.min(2, this.#breaks + 1));
  }
}

export const joinLines = (lines: Line[]): string =>
  lines
    .map(({ text, breaks }, i) => (i === 0 ? text : '\n'.repeat(breaks) + text))
    .join('')
    .trimEnd();
