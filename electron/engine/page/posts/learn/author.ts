import type { Locator } from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { holds, lengthOf } from '../../boxes.ts';
import { HINTS } from '../../hints.ts';
import { linkOfName, MAX_NAME_LENGTH, MAX_USER_BOX_LENGTH, nameOf } from '../read/name-value.ts';
import type { Region } from './regions.ts';
import { boxesAround, chooseSlots, collectSlots, locatorsFor, type PostSample, type Slot } from './slots.ts';
import type { SampleBox } from './survey.ts';

const WEIGHT = {
  base: 0.3,
  profileLink: 2,
  otherLink: 0.7,
  authorName: 1.5,
  alone: 0.5,
  echoed: 1,
  varied: 1.5,
  first: 0.5,
  bold: 0.3,
};
const FACTOR = { constant: 0.15, userDetail: 0.4, inBody: 0.4, after: 0.8, label: 0.2, subject: 0.1, unlikeName: 0.5 };
/** Below this, the best slot is a label or a rank, and the site shows no authors. */
const MIN_QUALITY = 0.5;
/** In this many posts, a single value is more likely a label than one member talking alone. */
const POSTS_FOR_VARIETY = 3;

/** A short name may occur in the thread's title by chance. */
const SHORT_NAME_LENGTH = 12;

interface Name {
  text: string;
  href: string | undefined;
}

function nameAt(box: SampleBox, { body }: Region): [string, Name][] {
  const { element, ownText, survey } = box;
  const mayBeName = ownText || element.name === 'a' || HINTS.author.test(box.names);
  const limit = box.date ? 3 * MAX_NAME_LENGTH : MAX_NAME_LENGTH;
  if (!mayBeName || box.text === 0 || box.text > limit || holds(box, body) || (box.date && box.isInLink)) return [];
  const text = nameOf(element, survey.context);
  if (!text || !/\p{L}|^\d{4,}$/u.test(text)) return [];
  const href = linkOfName(element, text)?.attribs.href;
  return [['', { text, href: /^(?:#|javascript:)/.test(href ?? '') ? undefined : href }]];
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

function qualityOf(slot: Slot<Name>, echoes: ReturnType<typeof echoCounter>): number {
  const entries = [...slot.fillers].map(([region, { box, value }]) => ({ region, box, ...value }));
  const share = (test: (entry: (typeof entries)[number]) => unknown): number => shareOf(entries, test);
  const texts = new Set(entries.map(({ text }) => text.replace(/\d+/g, '0'))).size;
  // A member's link goes with their name; a subject's or a button's differs in every post.
  const linksFollowNames =
    new Set(entries.map(({ href }) => href)).size <= new Set(entries.map(({ text }) => text)).size;
  const namesNear = (box: SampleBox): string =>
    box.names +
    (box.parent?.names ?? '') +
    (box.parent?.parent?.names ?? '') +
    (box.parent?.parent?.parent?.names ?? '');
  const isBold = (box: SampleBox | null): boolean => /^(?:b|strong|h\d|dt|cite)$/.test(box?.element.name ?? '');
  let quality =
    WEIGHT.base +
    (linksFollowNames
      ? WEIGHT.profileLink * share(({ href }) => isProfileUrl(href)) + WEIGHT.otherLink * share(({ href }) => href)
      : 0) +
    WEIGHT.authorName * share(({ box }) => HINTS.author.test(namesNear(box))) +
    WEIGHT.alone * share(({ box, text }) => box.text <= lengthOf(text)) +
    WEIGHT.echoed * share(({ region, text }) => text.length > 1 && echoes(region, text) > 0) +
    WEIGHT.varied * Math.min(1, (2 * (texts - 1)) / entries.length) +
    WEIGHT.bold * share(({ box }) => isBold(box) || isBold(box.parent)) +
    (WEIGHT.first *
      entries.reduce((sum, { box, region }) => sum + 1 - (box.index - region.start) / (region.end - region.start), 0)) /
      entries.length;
  const scale = (factor: number, extent: number | boolean): void => {
    quality *= 1 - (1 - factor) * Number(extent);
  };
  const isProfile = linksFollowNames && share(({ href }) => isProfileUrl(href)) === 1;
  scale(FACTOR.constant, texts === 1 && entries.length >= POSTS_FOR_VARIETY && !isProfile);
  scale(
    FACTOR.unlikeName,
    share(({ text }) => /^\d+$|^\S+ [a-z]+ \S+/.test(text)),
  );
  scale(
    FACTOR.userDetail,
    share(({ box }) => HINTS.userDetail.test(box.names) && !/name/.test(box.names)),
  );
  scale(
    FACTOR.label,
    share(({ text }) => text.length === 1 || /[:：]|^#|^\d+ \w+$/.test(text)),
  );
  scale(
    FACTOR.subject,
    share(
      ({ text, box }) =>
        /^(?:re|aw):/i.test(text) ||
        (!isProfile && text.length > SHORT_NAME_LENGTH && box.survey.windowTitle.includes(text)),
    ),
  );
  scale(FACTOR.inBody, slot.isInBody);
  scale(FACTOR.after, slot.side === 'after');
  return quality >= MIN_QUALITY ? quality : 0;
}

export function learnAuthor({ regions, isIgnored }: PostSample): Locator[] {
  const echoes = echoCounter();
  return locatorsFor(
    chooseSlots(collectSlots(regions, nameAt), regions, (slot) => qualityOf(slot, echoes)),
    MAX_USER_BOX_LENGTH,
    isIgnored,
  );
}
