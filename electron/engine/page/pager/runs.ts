import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { Step } from '../../words/paging.ts';
import { collapseSpace, UNREAD_TAGS } from '../dom.ts';
import type { Page } from '../parse.ts';
import { MAX_LABEL_LENGTH, pageNumberIn, stepOf } from './marks.ts';

/** "Page 2 of 31" may stand between a pager's links; more text than this ends it. */
const MAX_GAP_LENGTH = 30;
/** A label lies no deeper in its link than this. */
const MAX_LABEL_DEPTH = 4;
/** A pager never spans two of these. */
const BREAKING_TAGS = new Set(['tr', 'article', 'section', 'h1', 'h2', 'h3', 'h4', 'select']);

/** An address that names one number twice, the second time as its fragment, is a post's: the arrow beside a last post. */
const JUMP_TO_POST = /(?<!\d)(\d{2,})(?!\d)[^#]*#\D*\1$/;
const MAX_JUMP_LENGTH = 80;

/** A link that is labelled like a part of a pager. */
export interface Mark {
  url: string;
  element: Element;
  number: number | null;
  step: Step | null;
}

/** Marks that follow each other with next to nothing between them. */
export interface Run {
  marks: Mark[];
  /** The numbers among or right beside them that are not links. One of them may be the current page. */
  plainNumbers: number[];
  /** The links with other labels that come just before: beside a row's pager, the row's title. */
  linksBefore: Element[];
}

/** The start of a link's text, at a cost that does not grow with what the link holds. */
function labelOf(element: Element, depth = 0): string {
  let label = '';
  for (const child of element.children) {
    if (isText(child)) label += child.data.trim() && ` ${child.data.trim().slice(0, MAX_LABEL_LENGTH + 1)}`;
    else if (isTag(child) && depth < MAX_LABEL_DEPTH && !UNREAD_TAGS.has(child.name))
      label += labelOf(child, depth + 1);
    if (label.length > 2 * MAX_LABEL_LENGTH) break;
  }
  return label;
}

class RunFinder {
  readonly runs: Run[] = [];
  readonly #page: Page;
  #run: Run = { marks: [], plainNumbers: [], linksBefore: [] };
  #gap = 0;

  constructor(page: Page) {
    this.#page = page;
  }

  visit(node: AnyNode): void {
    if (isText(node)) this.#addText(node.data.trim());
    if (!isTag(node) || node.name === 'head' || (UNREAD_TAGS.has(node.name) && node.name !== 'select')) return;
    if (node.name === 'a') this.#addLink(node, node.attribs.href);
    else if (node.name === 'option') this.#addOption(node);
    else {
      if (BREAKING_TAGS.has(node.name)) this.endRun();
      for (const child of node.children) this.visit(child);
      if (BREAKING_TAGS.has(node.name)) this.endRun();
    }
  }

  endRun(): void {
    const { marks, linksBefore } = this.#run;
    if (marks.length > 0) this.runs.push(this.#run);
    this.#run = { marks: [], plainNumbers: [], linksBefore: marks.length > 0 ? [] : linksBefore };
    this.#gap = 0;
  }

  #addText(text: string): void {
    if (!/[\p{L}\p{N}]/u.test(text)) return;
    const number = pageNumberIn(text);
    if (number !== null) this.#run.plainNumbers.push(number);
    else this.#gap += text.length;
    if (this.#gap > MAX_GAP_LENGTH) this.endRun();
  }

  #addOption(option: Element): void {
    const { value = '', selected } = option.attribs;
    const number = pageNumberIn(collapseSpace(labelOf(option)).replace(/ ?(?:\/|of) ?\d+$/, ''));
    if (number === null || !/[/?]|\.\p{L}/u.test(value)) return;
    if (selected !== undefined) this.#run.plainNumbers.push(number);
    else this.#addMark(option, value, number, null);
  }

  #addLink(link: Element, href: string | undefined): void {
    const label = collapseSpace(labelOf(link));
    const number = pageNumberIn(label);
    if (href === undefined || /^\s*(?:#|javascript:|$)/i.test(href)) {
      if (number !== null) this.#run.plainNumbers.push(number);
      return;
    }
    const step = number === null && label.length <= MAX_LABEL_LENGTH ? stepOf(link, label) : null;
    if (step && JUMP_TO_POST.test(href.slice(-MAX_JUMP_LENGTH))) return;
    if (number !== null || step) this.#addMark(link, href, number, step);
    else if (/\p{L}/u.test(label)) {
      this.endRun();
      this.#run.linksBefore = [...this.#run.linksBefore.slice(-2), link];
    }
  }

  #addMark(element: Element, reference: string, number: number | null, step: Step | null): void {
    const url = this.#page.resolve(reference)?.split('#')[0];
    if (url) this.#run.marks.push({ url, element, number, step });
    this.#gap = 0;
  }
}

/** Everything on a page that looks like a pager at first sight, in one pass. */
export function findRuns(page: Page): Run[] {
  const finder = new RunFinder(page);
  for (const node of page.document.children) finder.visit(node);
  finder.endRun();
  return finder.runs;
}
