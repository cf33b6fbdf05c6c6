import type { TopicDraft } from '../../../shared/topics.ts';
import type { DemoKind } from '../kinds.ts';

export interface SiteDesign {
  name: string;
  /** The forum whose subject the site writes about, and that it links to. */
  kind: DemoKind;
  /** The link texts on the way from its menu to its search form; none if it has no such form. */
  searchPath: string[];
}

/** The first site of each subject is in the directory. The others are found only through their neighbours. */
export const SITES: SiteDesign[] = [
  { name: 'Elm Lane Allotment Society', kind: 'tables', searchPath: ['Growing guides', 'Sowing dates database'] },
  { name: 'The Balcony Gardener', kind: 'tables', searchPath: [] },
  { name: 'Heritage Seed Garden', kind: 'tables', searchPath: ['Search the seed list'] },
  { name: 'Notes from a Clay Garden', kind: 'tables', searchPath: [] },
  { name: 'Hill Top Astronomy Club', kind: 'questions', searchPath: ['Search the observing log'] },
  { name: 'The Small Telescope', kind: 'questions', searchPath: ['Star charts', 'Object locator'] },
  { name: 'Dark Sky Diary', kind: 'questions', searchPath: [] },
  { name: 'The Home Roaster', kind: 'slugs', searchPath: ['Search the tasting notes'] },
  { name: 'One Cup at a Time', kind: 'slugs', searchPath: [] },
  { name: 'Valley Touring Club', kind: 'offsets', searchPath: ['Rides', 'Route directory'] },
  { name: 'The Kitchen Table Mechanic', kind: 'offsets', searchPath: [] },
  { name: 'Mehl und Wasser', kind: 'next-only', searchPath: ['Rezepte suchen'] },
];

export const DIRECTORY_NAME = 'The Hobby Shelf';
export const DIRECTORY_PATH = '/hobby-shelf/';

export const sampleTopics = (directoryUrl: string): TopicDraft[] => [
  {
    name: 'Gardening',
    words: ['garden', 'allotment', 'soil', 'compost', 'vegetable', 'sow', 'flower'],
    seeds: [directoryUrl],
  },
  {
    name: 'Astronomy',
    words: ['telescope', 'star', 'galaxy', 'nebula', 'moon', 'eyepiece', 'sky'],
    seeds: [directoryUrl],
  },
];
