import { isText } from 'domhandler';
import { deviation, likeness, maximum, mean, median, ratio, shareOf, sum } from '../../numbers.ts';
import { findDate } from '../../page/dates/parse-date.ts';
import { ANY_DATES } from '../../page/dates/shows-time.ts';
import { textOf } from '../../page/dom.ts';
import { shapeOf } from '../../page/lists/shapes.ts';
import type { PageFacts, RecordFacts } from './facts.ts';
import type { Feature } from './feature.ts';
import { featureTable, riseOf, scaled } from './feature.ts';

/** Enough of a record's text to compare it with its neighbour's. */
const COMPARED_LENGTH = 600;
const COMPARED_WORDS = 100;
/** A column is aligned when this share of the records has a link in it. */
const ALIGNED_COVERAGE = 0.7;

/** Reading dates is slow, and a few show their order. */
const MAX_DATED = 12;
const MAX_TIMES = 4;

type Measure = (record: RecordFacts) => number;

const text: Measure = (record) => record.text;
const longestAnchor: Measure = (record) => maximum(record.linkFacts.map((link) => link.box.text));

const meanOf =
  (measure: Measure, full: number): Feature['of'] =>
  ({ records }) =>
    scaled(mean(records.map(measure)), full);

const spreadOf =
  (measure: Measure): Feature['of'] =>
  ({ records }) =>
    Math.min(1, ratio(deviation(records.map(measure)), mean(records.map(measure))));

const recordsWith =
  (test: (record: RecordFacts) => unknown): Feature['of'] =>
  ({ records }) =>
    shareOf(records, test);

const neighbourLikeness =
  <T>(setOf: (record: RecordFacts) => ReadonlySet<T>): Feature['of'] =>
  ({ records }) => {
    const sets = records.map(setOf);
    return mean(sets.slice(1).map((set, at) => likeness(set, sets[at] as ReadonlySet<T>)));
  };

function wordsOf({ boxes }: RecordFacts): Set<string> {
  const texts = boxes.flatMap(({ element }) => element.children.filter(isText));
  const words = texts.flatMap(({ data }) => data.slice(0, COMPARED_LENGTH).match(/\S+/g) ?? []);
  return new Set(words.slice(0, COMPARED_WORDS));
}

/** The number in the first `id` or anchor name of a record: a post's or a thread's id. */
function idOf(record: RecordFacts): number[] {
  for (const { element } of record.boxes) {
    const digits = /\d{1,15}/.exec(element.attribs.id ?? element.attribs.name ?? '')?.[0];
    if (digits) return [Number(digits)];
  }
  return [];
}

/** Whether a record links to itself: one of its links names an id that it carries. */
function hasPermalink(record: RecordFacts): boolean {
  const names = new Set(record.boxes.flatMap(({ element }) => [element.attribs.id, element.attribs.name]));
  return record.linkFacts.some((link) => link.fragment && (link.isToSelf || names.has(link.fragment)));
}

/** The share of records that name a person who appears in another record too. */
function returningPeople({ records }: PageFacts): number {
  const people = records.flatMap((record) => record.linkFacts.find((link) => link.isProfile)?.url ?? []);
  return ratio(people.length - new Set(people).size, records.length);
}

function titleColumn({ groups: [group] }: PageFacts): number {
  return group ? scaled(group.meanAnchorLength, 60) * group.coverage * group.distinctShare : 0;
}

/** Whether a record starts with a link of its own to another page, as a row of a board does. */
function leadsWithLink(record: RecordFacts): boolean {
  const longest = longestAnchor(record);
  const link = record.linkFacts.find((candidate) => candidate.box.text === longest);
  return !!link && link.isOutward && !link.fragment && link.box.times === 0;
}

/** A record's latest time is that of its post, or of its thread's last post. Join dates are earlier. */
function latestTime({ boxes }: RecordFacts): number[] {
  const holders = boxes.filter((box) => box.times > 0 && box.children.every((child) => child.times === 0));
  const times = holders.slice(0, MAX_TIMES).flatMap(({ element }) => {
    const iso = findDate(element.attribs.datetime ?? textOf(element), ANY_DATES)?.iso;
    return iso ? Date.parse(iso) : [];
  });
  return times.length > 0 ? [maximum(times)] : [];
}

/** Who wrote it, when, and how much it was read or answered: what a board's row has, and a shop's or a paper's lacks. */
const activitySigns = ({ times, counts, linkFacts }: RecordFacts): number =>
  [
    times > 0,
    counts > 0,
    linkFacts.some((link) => link.isProfile),
    linkFacts.some((link) => link.isOutward && link.fragment),
  ].filter(Boolean).length;

/** A row of a list of members. */
const isPerson = ({ linkFacts, prose }: RecordFacts): boolean =>
  prose === 0 && linkFacts.some((link) => link.isProfile) && !linkFacts.some((link) => link.isTitle);

/** Features of the page's best list of records. */
export const RECORD_FEATURES = featureTable([
  ['recordCount', 'Number of records', (facts) => scaled(facts.recordCount, 50)],
  [
    'recordCover',
    'Share of the page that the records fill',
    ({ records, totals }) => Math.min(1, ratio(sum(records.map(text)), totals.text)),
  ],
  ['textMean', 'Text in a record', meanOf(text, 2000)],
  ['textMax', 'Text in the longest record', ({ records }) => scaled(maximum(records.map(text)), 5000)],
  ['textSpread', 'Difference in length between records', spreadOf(text)],
  ['anchorMean', "Length of a record's longest link", meanOf(longestAnchor, 80)],
  [
    'anchorMax',
    'Length of the longest link in any record',
    ({ records }) => scaled(maximum(records.map(longestAnchor)), 150),
  ],
  ['anchorSpread', "Difference between records' longest links", spreadOf(longestAnchor)],
  [
    'anchorShare',
    "Share of a record's text that is links",
    ({ records }) => median(records.map((record) => ratio(record.anchorText, record.text))),
  ],
  ['leafMean', 'Pieces of text in a record', meanOf((record) => record.leaves, 60)],
  ['leafSpread', 'Difference in pieces of text between records', spreadOf((record) => record.leaves)],
  ['linkMean', 'Links in a record', meanOf((record) => record.links, 25)],
  ['linkSpread', 'Difference in links between records', spreadOf((record) => record.links)],
  ['countMean', 'Counters in a record', meanOf((record) => record.counts, 6)],
  ['hasLink', 'Records that hold a link', recordsWith((record) => record.links)],
  ['hasTime', 'Records that show a time', recordsWith((record) => record.times)],
  [
    'hasProfile',
    'Records that link to a profile',
    recordsWith((record) => record.linkFacts.some((link) => link.isProfile)),
  ],
  ['hasProse', 'Records that hold sentences', recordsWith((record) => record.prose)],
  [
    'hasTitle',
    'Records with a title that leads to another page',
    recordsWith((record) => record.linkFacts.some((link) => link.isTitle && !link.fragment)),
  ],
  ['leadsWithLink', 'Records whose longest link leads to another page', recordsWith(leadsWithLink)],
  ['hasPermalink', 'Records that link to themselves', recordsWith(hasPermalink)],
  [
    'hasTimeAndCount',
    'Records with a time and counters but little else',
    recordsWith((record) => record.times && record.counts && record.prose < 200),
  ],
  [
    'isTableRow',
    'Records that are rows of several cells',
    recordsWith(({ parts }) => parts[0]?.element.name === 'tr' && parts[0].children.length > 2),
  ],
  ['isPerson', 'Records that link to a profile and have no title or sentence', recordsWith(isPerson)],
  [
    'hasPicture',
    'Records with a picture that leads to another page',
    recordsWith((record) =>
      record.linkFacts.some(
        (link) =>
          link.isOutward &&
          link.box.images &&
          record.linkFacts.some((other) => other.isTitle && other.url === link.url),
      ),
    ),
  ],
  ['returningPeople', 'People who appear in several records', returningPeople],
  [
    'opensWithLink',
    'Records whose first words lead to another page',
    recordsWith(({ linkFacts }) => linkFacts.find((link) => link.box.text > 1)?.isOutward),
  ],
  [
    'isPost',
    'Records with a time and sentences, and no title',
    recordsWith((record) => record.times && record.prose && !leadsWithLink(record)),
  ],
  [
    'activeRows',
    'Records with a link to another page and signs of discussion',
    ({ records }) => mean(records.map((record) => (leadsWithLink(record) ? activitySigns(record) / 4 : 0))),
  ],
  [
    'timeOrder',
    "Records' times rise down the page",
    ({ records }) => riseOf(records.slice(0, MAX_DATED).flatMap(latestTime)),
  ],
  ['idOrder', "Records' ids rise down the page", ({ records }) => riseOf(records.flatMap(idOf))],
  [
    'treeLikeness',
    'Likeness of the records in structure',
    neighbourLikeness(({ parts }) => (parts[0] ? shapeOf(parts[0]) : new Set())),
  ],
  ['textLikeness', 'Likeness of the records in text', neighbourLikeness(wordsOf)],
  [
    'alignedGroups',
    'Columns of links',
    ({ groups }) => scaled(groups.filter((group) => group.coverage >= ALIGNED_COVERAGE).length, 10),
  ],
  ['titleColumn', 'A column of long, different links', titleColumn],
]);
