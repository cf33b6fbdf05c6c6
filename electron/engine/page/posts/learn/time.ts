import type { Locator } from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import type { FoundDate } from '../../dates/parse-date.ts';
import { MAX_LABEL_LENGTH, timeOf } from '../read/time-value.ts';
import type { Region } from './regions.ts';
import { chooseSlots, collectSlots, locatorsFor, type PostSample, type Slot } from './slots.ts';
import type { Spot } from './survey.ts';

const WEIGHT = { base: 1, hasTime: 1.5, inOrder: 1.5, distinct: 1, linked: 0.3, published: 1 };
const FACTOR = { otherDate: 0.1, noDay: 0.3, inBody: 0.5, after: 0.9 };
/** Below this, the best slot holds only dates of joining or editing. */
const MIN_QUALITY = 0.7;
/** A day and a time of day with nothing else. */
const MAX_JOINED_LENGTH = 45;

function timeAt(spot: Spot, { body }: Region): [string, FoundDate][] {
  // The day and the time of day may stand in two elements, which only their parent reads together.
  const joinsParts = spot.textLength <= MAX_JOINED_LENGTH && spot.children.some(({ date }) => date && !date.hasTime);
  const date = (spot.date || joinsParts) && spot !== body ? timeOf(spot.element, spot.survey.context) : null;
  return date && (spot.date || date.hasTime) ? [['', date]] : [];
}

function qualityOf(slot: Slot<FoundDate>): number {
  const entries = [...slot.fillers].map(([, { spot, value }]) => ({ spot, date: value }));
  const share = (test: (entry: (typeof entries)[number]) => unknown): number => shareOf(entries, test);
  const steps = entries.flatMap(({ spot, date }, i) => {
    const previous = entries[i - 1];
    return previous?.spot.survey === spot.survey && previous.date.iso && date.iso
      ? Number(date.iso >= previous.date.iso)
      : [];
  });
  const rising = steps.length > 0 ? shareOf(steps, Boolean) : 1;
  const quality =
    WEIGHT.base +
    WEIGHT.hasTime * share(({ date }) => date.hasTime) +
    WEIGHT.inOrder * Math.abs(2 * rising - 1) +
    (WEIGHT.distinct * new Set(entries.map(({ date }) => date.iso ?? date.text)).size) / entries.length +
    WEIGHT.linked * share(({ spot }) => spot.isInLink || spot.element.name === 'time') +
    WEIGHT.published * share(({ spot }) => /publish|created/.test(spot.names) && spot.element.name !== 'meta');
  const factors = [
    FACTOR.otherDate ** share(({ spot }) => (spot.date ? spot : spot.children.find(({ date }) => date))?.isOtherDate),
    FACTOR.noDay ** share(({ date }) => !date.iso && date.orders.length === 0),
    slot.isInBody ? FACTOR.inBody : 1,
    slot.side === 'after' ? FACTOR.after : 1,
  ];
  const scaled = factors.reduce((product, factor) => product * factor, quality);
  return scaled >= MIN_QUALITY ? scaled : 0;
}

export const learnTime = ({ regions, isIgnored }: PostSample): Locator[] =>
  locatorsFor(chooseSlots(collectSlots(regions, timeAt), regions, qualityOf), MAX_LABEL_LENGTH, isIgnored);
