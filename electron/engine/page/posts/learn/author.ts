import type { TextPart } from '../../../../../shared/template.ts';
import type { Features } from '../../../ml/linear.ts';
import { mean, shareOf } from '../../../numbers.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { holds, lengthOf } from '../../boxes.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { textOf } from '../../dom.ts';
import { HINTS } from '../../hints.ts';
import { lastingUrl } from '../read/lasting-url.ts';
import { LEAD_IN, linkOfName, MAX_NAME_LENGTH, MAX_USER_BOX_LENGTH, nameOf } from '../read/name-value.ts';
import { isWhole, readPart } from '../read/text-part.ts';
import type { Region } from './regions.ts';
import type { PostSample, Slot } from './slots.ts';
import { boxesAround, boxesIn, collectSlots, listAgreement, rateSlots } from './slots.ts';
import type { SampleBox } from './survey.ts';
import { sharedWording } from './wording.ts';

/** In this many posts, a single value is more likely a label than one member talking alone. */
const POSTS_FOR_VARIETY = 3;
/** A short name may occur in the thread's title by chance. */
const SHORT_NAME_LENGTH = 12;
const DATE_SIDES = ['before', 'after'] as const;
const LINES = ['first', 'last'] as const;

export interface Name {
  text: string;
  href: string | undefined;
}

/** The parts of a box's text that may be a name. */
function partsOf(box: SampleBox, body: SampleBox): TextPart[] {
  const { element, text, ownText, date, children } = box;
  const isOwnLine = (line: 'first' | 'last'): boolean =>
    (readPart(element, { line })?.length ?? Infinity) <= MAX_DATE_LINE_LENGTH;
  if (box === body && !body.run)
    return date ? LINES.filter(isOwnLine).flatMap((line) => DATE_SIDES.map((ofDate) => ({ line, ofDate }))) : [];
  const mayBeName = ownText || element.name === 'a' || HINTS.author.test(box.names);
  if (!mayBeName || text === 0 || (box !== body && holds(box, body)) || (date && box.isInLink && !ownText)) return [];
  const isDated = (date || children.some((child) => child.date)) && text <= MAX_DATE_LINE_LENGTH;
  return [
    ...(text <= MAX_NAME_LENGTH || isDated ? [{}] : []),
    ...(isDated && ownText ? DATE_SIDES.map((ofDate) => ({ ofDate })) : []),
    ...(ownText && children.length > 0 && text <= MAX_USER_BOX_LENGTH ? LINES.map((line) => ({ line })) : []),
  ];
}

function nameAt({ element, survey }: SampleBox, part: TextPart): Name | null {
  const text = nameOf(element, survey.context, part);
  if (!text || !/\p{L}|^\d{4,}$/u.test(text)) return null;
  const href = linkOfName(element, text)?.attribs.href;
  return {
    text,
    href: /^(?:#|javascript:)/.test(href ?? '') ? undefined : (lastingUrl(href, survey.page) ?? undefined),
  };
}

function namesAt(box: SampleBox, { body }: Region): [TextPart, Name][] {
  return partsOf(box, body).flatMap((part): [TextPart, Name][] => {
    const name = nameAt(box, part);
    return name ? [[part, name]] : [];
  });
}

/** The slot again, without the words that stand around the name in every post, whatever their language. */
function withoutWords(slot: Slot<Name>): Slot<Name>[] {
  const wording = sharedWording(
    boxesIn(slot).map(({ element, survey }) => readPart(element, slot.part, survey.context) ?? ''),
  );
  if (!wording) return [];
  const part = { ...slot.part, wording };
  const fillers = [...slot.fillers].flatMap(([region, { box }]) => {
    const value = nameAt(box, part);
    return value ? [[region, { box, value }] as const] : [];
  });
  const changes = fillers.some(([region, { value }]) => value.text !== slot.fillers.get(region)?.value.text);
  return changes ? [{ ...slot, part, fillers: new Map(fillers) }] : [];
}

/** How often a name recurs in its post's markup: in an avatar's text, a tooltip, a link's address or a second byline. */
function echoCounter(): (region: Region, name: string) => number {
  const markup = new Map<Region, string>();
  return (region, name) => {
    const boxes = markup.has(region)
      ? []
      : boxesAround(region).filter((box) => box === region.body || !holds(region.body, box));
    if (!markup.has(region))
      markup.set(region, boxes.map(({ element, ownText }) => `${Object.values(element.attribs)} ${ownText}`).join());
    return (markup.get(region) ?? '').split(name).length - 2;
  };
}

const isNamedIn = (name: string, line: string): boolean => ` ${line.replace(/[,:]/g, ' ')} `.includes(` ${name} `);

function featuresOf(slot: Slot<Name>, echoes: ReturnType<typeof echoCounter>): Features {
  const entries = [...slot.fillers].map(([region, { box, value }]) => ({ region, box, ...value }));
  const share = (test: (entry: (typeof entries)[number]) => unknown): number => shareOf(entries, test);
  const texts = new Set(entries.map(({ text }) => text.replace(/\d+/g, '0'))).size;
  // A member's link goes with their name; a subject's or a button's differs in every post.
  const linksFollowNames =
    entries.every(({ href }) => !href || isProfileUrl(href)) ||
    new Set(entries.map(({ href }) => href)).size <= new Set(entries.map(({ text }) => text)).size;
  const namesAbove = ({ parent }: SampleBox): string =>
    `${parent?.names}${parent?.parent?.names}${parent?.parent?.parent?.names}`;
  const isBold = (box: SampleBox | null): boolean => /^(?:b|strong|h\d|dt|cite)$/.test(box?.element.name ?? '');
  const isConstant = texts === 1 && entries.length >= POSTS_FOR_VARIETY;
  const toProfile = linksFollowNames ? share(({ href }) => isProfileUrl(href)) : 0;
  const wordBefore = ({ element, parent }: SampleBox): string =>
    textOf(element.prev ?? parent?.element.prev ?? element)
      .slice(-MAX_NAME_LENGTH)
      .split(' ')
      .at(-1) ?? '';
  return {
    toProfile,
    linked: linksFollowNames ? share(({ href }) => href) : 0,
    linksDiffer: Number(!linksFollowNames),
    namedAsAuthor: share(({ box }) => HINTS.author.test(box.names)),
    withinAuthor: share(({ box }) => HINTS.author.test(namesAbove(box))),
    namedAsDetail: share(({ box }) => HINTS.userDetail.test(box.names) && !/name/.test(box.names)),
    followsBy: share(({ box }) =>
      isWhole(slot.part)
        ? box.element.prev && LEAD_IN.test(wordBefore(box))
        : LEAD_IN.test(readPart(box.element, { ...slot.part, wording: undefined }, box.survey.context) ?? ''),
    ),
    nearDate: share(({ box }) => [box, box.parent].some((near) => near?.times && near.text <= MAX_DATE_LINE_LENGTH)),
    isAlone: share(({ box, text }) => box.text <= lengthOf(text)),
    echoed: share(({ region, text }) => text.length > 1 && echoes(region, text) > 0),
    variety: Math.min(1, (2 * (texts - 1)) / entries.length),
    constant: Number(isConstant && toProfile < 1),
    bold: share(({ box }) => isBold(box) || isBold(box.parent)),
    earliness: mean(entries.map(({ box, region }) => 1 - (box.index - region.start) / (region.end - region.start))),
    unlikeName: share(({ text }) => /^\d+$|^\S+ \p{Ll}+ \S+|^https?:/u.test(text)),
    length: mean(entries.map(({ text }) => Math.min(1, text.length / MAX_NAME_LENGTH))),
    likeLabel: share(({ text }) => text.length === 1 || /[:：]|^#|^\d+ \S+$/.test(text)),
    likeSubject: share(
      ({ text, box }) =>
        /^(?:re|aw):/i.test(text) || (text.length > SHORT_NAME_LENGTH && box.survey.windowTitle.includes(text)),
    ),
    isPart: Number(!isWhole(slot.part)),
    besideDate: Number(!!slot.part.ofDate),
    // Words that every value shares are the site's, and another slot leaves them out.
    keepsWording: Number(!!sharedWording(entries.map(({ text }) => text))),
    listed:
      isConstant && toProfile < 1
        ? 0
        : listAgreement(slot, ({ text }, { names }) => names.some((line) => isNamedIn(text, line))),
  };
}

/** The places that may name the author, the likeliest first. */
export function rateAuthors(sample: PostSample): { slot: Slot<Name>; chance: number }[] {
  const echoes = echoCounter();
  const slots = collectSlots(sample.regions, namesAt);
  return rateSlots('author', [...slots, ...slots.flatMap(withoutWords)], sample, (slot) => featuresOf(slot, echoes));
}
