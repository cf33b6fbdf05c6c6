import type { Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import type { Furniture } from '../../../../../shared/template.ts';
import { MAX_SELECTORS } from '../../../../../shared/template.ts';
import type { Features } from '../../../ml/linear.ts';
import { maximum, mean, ratio, shareOf } from '../../../numbers.ts';
import { plainHostOf } from '../../../url/address.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { holds } from '../../boxes.ts';
import { BLOCK_TAGS, classesOf, isShorterThan, parentElement, textOf } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import { parseAttribution } from '../read/attribution.ts';
import { isFurniture } from '../read/furniture.ts';
import { holding, isAtEdge } from '../read/own-nodes.ts';
import { isQuote } from '../read/quotes.ts';
import { lettersOf } from '../read/title.ts';
import { PLAIN_NAME } from './conditions.ts';
import type { Candidate, Judge } from './judge.ts';
import { chanceOf } from './judge.ts';
import type { Region } from './regions.ts';
import { isIn } from './regions.ts';
import type { SampleBox } from './survey.ts';
import { isLoose, wordingOf } from './survey.ts';

/** What a template puts in a body lies near its surface. */
const MAX_DEPTH = 3;
/** Fewer repeats than this may be chance. */
const MIN_REPEATS = 3;
const MAX_FURNITURE_LENGTH = 1200;
/** Words that are wrongly left out are missed by nobody, so the judge must be this sure. */
const LEAST_CHANCE = 0.7;
/** The site puts its own above or below the author's words. What stands amid them this often is the author's. */
const MAX_AMID_SHARE = 0.25;
/** Many members greet and thank in the same plain words, but never this many. */
const NEARLY_ALL = 0.95;
/** Many members may type the same steps or code. */
const AUTHORS_OWN = new Set(['pre', 'code', 'ol']);
const LEAD_LENGTH = 20;
/** More than this is a sentence, and no label. */
const MAX_LABEL_WORDS = 40;

/** A post, with what is known of its byline. */
export interface SignedPost {
  region: Region;
  author: string | undefined;
  byline: SampleBox[];
}

export interface Part {
  box: SampleBox;
  post: SignedPost;
  /** The steps down to it from the body. */
  path: string;
  text: string;
}

export interface FurnitureCandidate extends Candidate, Omit<Furniture, 'selector'> {
  parts: Part[];
}

function stepTo({ element }: SampleBox): string {
  const tag = PLAIN_NAME.test(element.name) ? element.name : '*';
  const [name] = classesOf(element);
  if (!name) return `${tag}:not([class])`;
  return PLAIN_NAME.test(name) && !/\d/.test(name)
    ? `${tag}.${name}`
    : `${tag}[class^="${/^[a-z_-]*/i.exec(name)?.[0] || name.replace(/["\\]/g, '')}"]`;
}

const childrenOf = (body: SampleBox): SampleBox[] =>
  body.run
    ? (body.parent?.children
        .slice(body.position + 1, body.position + 1 + body.run.filter(isTag).length)
        .filter(({ element }) => body.run?.includes(element)) ?? [])
    : body.children;

const wordsOf = (body: SampleBox): Element => (body.run ? holding(body.element, body.run) : body.element);

/** What stands within a sentence is a part of it, however often it recurs. */
function isOnOwnLine(element: Element): boolean {
  const endsLine = (side: 'prev' | 'next'): boolean => {
    let node = element[side];
    while (node && !(isTag(node) && BLOCK_TAGS.has(node.name)) && isShorterThan(node, 0)) node = node[side];
    const parent = parentElement(element);
    return node ? isTag(node) && (BLOCK_TAGS.has(node.name) || node.name === 'time') : !parent || isOnOwnLine(parent);
  };
  return BLOCK_TAGS.has(element.name) || (endsLine('prev') && endsLine('next'));
}

export function partsOf(post: SignedPost): Part[] {
  const { body, holes } = post.region;
  const visit = (box: SampleBox, above: string[]): Part[] => {
    const { element, names } = box;
    // Quotes, their lead-ins and code are known on any site, and so are the plainest controls.
    const next = box.parent?.children[box.position + 1];
    const leadsIn =
      !!next && isQuote(next.element, next.names) && box.times === 0 && !post.byline.some((part) => holds(box, part));
    const isKnown = isQuote(element, names) || AUTHORS_OWN.has(element.name) || isFurniture(element, names);
    if (box.text === 0 || body.element.name === 'pre' || isKnown || holes.some((hole) => isIn(box.index, hole)))
      return [];
    const path = [...above, stepTo(box)];
    const text = box.text <= MAX_FURNITURE_LENGTH ? textOf(element) : '';
    const holdsReply = holes.some((hole) => hole.start > box.index && hole.start < box.end);
    const isByline = post.byline.some((part) => holds(box, part));
    const own =
      holdsReply || !(isByline || isOnOwnLine(element)) || (leadsIn && parseAttribution(text, box.survey.context))
        ? []
        : [{ box, post, path: path.join(' > '), text }];
    return [
      ...own,
      ...(path.length < MAX_DEPTH && (isByline || !isLoose(box) || box.ownText === '')
        ? box.children.flatMap((child) => visit(child, path))
        : []),
    ];
  };
  return childrenOf(body).flatMap((child) => visit(child, []));
}

/** The first word, or in a script without spaces the first two letters. */
export const leadOf = (text: string): string =>
  /\p{sc=Han}{2}|[\p{L}\p{M}]{2,}/u.exec(text.slice(0, LEAD_LENGTH))?.[0] ?? '';

const isAt = ({ box, post }: Part, edge: 'start' | 'end'): boolean =>
  isAtEdge(box.element, wordsOf(post.region.body), edge);

/** Whether the author's writing goes on above a part and below it. */
function isAmidWords({ box, post }: Part): boolean {
  const { body } = post.region;
  const hasWords = (side: 'prev' | 'next'): boolean => {
    for (let at: SampleBox | null = box; at && at.index !== body.index && at !== body.parent; at = at.parent) {
      const siblings = at.parent?.children ?? [];
      if (
        (side === 'prev' ? siblings.slice(0, at.position) : siblings.slice(at.position + 1)).some(
          (other) => isLoose(other) && other.words >= MIN_REPEATS,
        )
      )
        return true;
      for (let node = at.element[side]; node; node = node[side])
        if (isText(node) && /\p{L}{3}/u.test(node.data)) return true;
    }
    return false;
  };
  return !body.run && hasWords('prev') && hasWords('next');
}

const holdsByline = ({ box, post }: Part): boolean => post.byline.some((part) => holds(box, part));

function featuresOf(parts: Part[], postCount: number): Features {
  const share = (test: (part: Part) => unknown): number => shareOf(parts, test);
  const commonestShare = (keyOf: (part: Part) => string): number =>
    maximum([...Map.groupBy(parts, keyOf).values()].map(({ length }) => length - 1)) / parts.length;
  const returning = [...Map.groupBy(parts, ({ post }) => post.author)].filter(
    ([author, own]) => author && new Set(own.map(({ post }) => post.region.body.text)).size > 1,
  );
  const steady = returning.filter(([, own]) => own.every(({ text }) => text === own[0]?.text));
  const linksIn = ({ box }: Part): string[] =>
    box.survey.boxes.slice(box.index, box.end).flatMap(({ element }) => element.attribs.href ?? []);
  const isSubject = ({ text, box }: Part): boolean => {
    const letters = lettersOf(text.replace(/^(?:(?:re|aw): ?)+/i, ''));
    return (
      letters !== '' &&
      lettersOf(`${box.survey.listed?.title} ${box.survey.windowTitle}`).includes(letters) &&
      letters.length > MIN_REPEATS
    );
  };

  return {
    presence: new Set(parts.map(({ post }) => post)).size / postCount,
    oncePerPost: new Set(parts.map(({ post }) => post)).size / parts.length,
    authors: Math.log(new Set(parts.map(({ post }) => post.author)).size),
    named: share(({ box }) => box.names),
    authorsMarkup: share(({ box }) => isLoose(box)),
    isBlock: share(({ box }) => BLOCK_TAGS.has(box.element.name)),
    amidWords: share(isAmidWords),
    atStart: share((part) => isAt(part, 'start')),
    atEnd: share((part) => isAt(part, 'end')),
    isWholeBody: Math.sqrt(share(({ box, post }) => box.text >= post.region.body.text)),
    sameWording: commonestShare(({ text }) => wordingOf(text)),
    sameLead: commonestShare(({ text }) => leadOf(text) || text),
    written: mean(parts.map(({ box }) => Math.min(1, box.words / box.text))),
    isSentence: share(({ box }) => box.words > MAX_LABEL_WORDS),
    steadyAuthors: Math.log1p(steady.length),
    changingAuthors: ratio(returning.length - steady.length, returning.length),
    holdsByline: share(holdsByline),
    showsTime: share(({ box }) => box.times > 0),
    labelsTime: share(({ box }) => box.times > 0) * commonestShare(({ text }) => leadOf(text) || text),
    namesMember: share((part) => linksIn(part).some((href) => isProfileUrl(href))),
    linksToPost: share((part) => linksIn(part).some((href) => /#.*\d/.test(href))),
    linksAway: share((part) =>
      linksIn(part).some(
        (href) => /^https?:/.test(href) && plainHostOf(href) !== plainHostOf(part.box.survey.page.url),
      ),
    ),
    holdsPicture: share(({ box }) => box.images > 0),
    isSubject: Math.sqrt(share(isSubject)),
    namedAsFrame: share(({ box }) => HINTS.frame.test(box.names)),
    namedAsContent: share(({ box }) => HINTS.content.test(box.names)),
  };
}

/** Each kind of part, and for those without a class, the ones at an edge of the body or with one first word. */
function kindsAmong(parts: Part[]): Omit<FurnitureCandidate, 'features'>[] {
  return [...Map.groupBy(parts, ({ path }) => path).values()].flatMap((alike) => {
    if (!alike[0]?.path.endsWith(':not([class])')) return { parts: alike };
    const atEdges = (['start', 'end'] as const).map((edge) => ({
      edge,
      parts: alike.filter((part) => isAt(part, edge)),
    }));
    const led = [...Map.groupBy(alike, ({ text }) => leadOf(text))].flatMap(([lead, same]) =>
      lead ? { lead, parts: same } : [],
    );
    // Authors write such elements too, so the narrowest rule comes first.
    return [...led, ...atEdges, { parts: alike }].filter(
      (kind, at, all) =>
        !all.slice(0, at).some((other) => other.parts.length === alike.length && kind.parts.length === alike.length),
    );
  });
}

/** Whether authors could have written a kind of part, however the judge rates it. */
function mayBeTyped(features: Features): boolean {
  const { amidWords = 0, authorsMarkup, presence = 0, holdsByline, showsTime, linksToPost, isSubject } = features;
  const isGreeting = authorsMarkup === 1 && presence < NEARLY_ALL && !showsTime && !linksToPost && !isSubject;
  return holdsByline !== 1 && (amidWords > MAX_AMID_SHARE || isGreeting);
}

/** What the site puts inside the bodies: bylines, controls, notes and signatures. */
export function learnFurniture(posts: SignedPost[], body: string, judge: Judge): Furniture[] {
  const kinds = kindsAmong(posts.flatMap(partsOf)).filter(
    ({ parts }) =>
      parts.every(({ text }) => text) &&
      (parts.length >= MIN_REPEATS || (parts.length > 0 && parts.every(holdsByline))),
  );
  const candidates = kinds.map(
    (kind): FurnitureCandidate => ({
      ...kind,
      features: { ...featuresOf(kind.parts, posts.length), byLead: Number(!!kind.lead), byEdge: Number(!!kind.edge) },
    }),
  );
  const taken = judge('furniture', candidates).filter(
    ({ score, features }) => chanceOf(score) >= LEAST_CHANCE && !mayBeTyped(features),
  );
  const depthOf = ({ parts }: FurnitureCandidate): number => parts[0]?.path.split(' > ').length ?? 0;
  const explained = new Set<SampleBox | null>();
  const isExplained = (box: SampleBox | null): boolean => !!box && (explained.has(box) || isExplained(box.parent));
  return taken
    .sort((a, b) => depthOf(a) - depthOf(b))
    .flatMap(({ parts, edge, lead }) => {
      if (parts.every(({ box }) => isExplained(box))) return [];
      for (const { box } of parts) explained.add(box);
      return { selector: selectorOf(parts[0] as Part, body), ...(edge && { edge }), ...(lead && { lead }) };
    })
    .slice(0, MAX_SELECTORS);
}

export const selectorOf = ({ post, path }: Part, body: string): string =>
  post.region.body.run ? path : `${body} > ${path}`;
