import * as z from 'zod';
import { type Evaluation, type FeatureWeight, LAYOUT_TYPES, pageModelSchema } from './model.ts';
import { PAGE_TYPES, type PageType } from './page.ts';

/** What the published method trained on: five forums, and this many pages from each. */
export const SEED_FORUMS = 5;
export const LABELS_WANTED: Record<PageType, number> = { entry: 1, index: 5, thread: 5, other: 5 };

/** A person's word on what type a page is. */
export interface Label {
  /** The page's identity, the same for the spellings of its URL. */
  key: string;
  /** The page's `bareHostOf`, by which labels are grouped into forums. */
  forum: string;
  url: string;
  title: string;
  type: PageType;
  labelledAt: string;
}

/** With the page as the crawler got it, so that the label outlives the site and any change of features. */
export interface LabelledPage extends Label {
  html: string;
}

export const countOfType = (labels: Label[], type: PageType): number =>
  labels.filter((label) => label.type === type).length;

/** The types of which one forum's labels are still too few. */
export const typesWanted = (labels: Label[]): PageType[] =>
  PAGE_TYPES.filter((type) => countOfType(labels, type) < LABELS_WANTED[type]);

export const trainedSchema = z.object({
  model: pageModelSchema,
  withBuiltIn: z.boolean(),
  /** The user's own examples that it learned from, by which a later model can be compared with it fairly. */
  examples: z.array(
    z.object({ id: z.string(), forum: z.string(), type: z.enum(LAYOUT_TYPES), features: z.array(z.number()) }),
  ),
});
export type Trained = z.infer<typeof trainedSchema>;

export interface Adopted extends Trained {
  adoptedAt: string;
}

export interface TrainingReport {
  /** Null when the labels are too few to train on. */
  trained: Trained | null;
  /** Both on the same pages, each judged by a model that has not seen its forum. Null when a figure would mislead. */
  comparison: { trained: Evaluation; inUse: Evaluation } | null;
  /** The heaviest first. */
  weights: FeatureWeight[];
  /** What to label next, a sentence each. */
  advice: string[];
}
