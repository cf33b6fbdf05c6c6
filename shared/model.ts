import * as z from 'zod';

/** What the page classifiers tell apart. An entry page is laid out like an index page, and counts as one. */
export const LAYOUT_TYPES = ['index', 'thread', 'other'] as const;
export type LayoutType = (typeof LAYOUT_TYPES)[number];

export const MODEL_VERSION = 1;

const linearModelSchema = z.object({ weights: z.array(z.number()), bias: z.number() });

/** A row is positive when `weights · row + bias` is above 0. */
export type LinearModel = z.infer<typeof linearModelSchema>;

export const pageModelSchema = z.object({
  version: z.literal(MODEL_VERSION),
  /** Weights mean nothing under another version of the features: train again from the labelled pages. */
  featureVersion: z.int(),
  index: linearModelSchema,
  thread: linearModelSchema,
  /** Each feature's mean over the training pages: what a page must differ from to count as a reason. */
  means: z.array(z.number()),
  trainedOn: z.object({ pages: z.int(), forums: z.int() }),
});

/** The two linear SVMs: index or not, thread or not. Plain JSON. */
export type PageModel = z.infer<typeof pageModelSchema>;

/** One labelled page, as training sees it. */
export interface Example {
  /** Anything by which the caller finds the page again. */
  id: string;
  /** Pages of one forum are always left out together. */
  forum: string;
  type: LayoutType;
  features: number[];
}

export interface Reason {
  /** The feature's key. */
  feature: string;
  /** In plain words, such as "Records that show a time: high". */
  text: string;
  /** How far the feature pushed the page towards the guess. */
  weight: number;
}

export interface Guess {
  type: LayoutType;
  /** From 1/3 (a toss-up between the three types) to 1. */
  confidence: number;
  /** The two SVMs' decision values: above 0 means yes. */
  scores: { index: number; thread: number };
  /** The strongest first. */
  reasons: Reason[];
}

export interface FeatureWeight {
  feature: string;
  label: string;
  index: number;
  thread: number;
}

/** A figure is null where there was nothing to count. */
export interface Figures {
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

export interface Prediction {
  id: string;
  forum: string;
  wanted: LayoutType;
  given: LayoutType;
  confidence: number;
}

export interface Evaluation {
  figures: Record<LayoutType, Figures>;
  accuracy: number | null;
  /** Pages counted by their label, then by the model's answer. */
  confusion: Record<LayoutType, Record<LayoutType, number>>;
  predictions: Prediction[];
}
