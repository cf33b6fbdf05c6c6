import * as z from 'zod';
import { countOf, formatCount } from './format.ts';

/** Whose word a filter takes. A model speaks only for the posts that no person has judged. */
export const CODE_SOURCES = ['person', 'model', 'either'] as const;
export type CodeSource = (typeof CODE_SOURCES)[number];

export const SOURCE_WORDS: Record<CodeSource, string> = {
  person: 'coded by people',
  model: 'predicted',
  either: 'coded or predicted',
};

export const labelOfCode = (name = 'A deleted code', source: CodeSource = 'person'): string =>
  `${name} (${SOURCE_WORDS[source]})`;

/** In the order in which they are handed out. U is left for undoing, and N for the note. */
export const CODE_KEYS = [...'1234567890abcdefghijklmopqrstvwxyz'];

export const STRATA = ['board', 'year', 'month'] as const;
export type Strata = (typeof STRATA)[number];

export const FEATURE_KINDS = ['words', 'encoder'] as const;
export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** More than a team codes by hand. */
export const MAX_SAMPLE_POSTS = 10_000;
export const DEFAULT_SAMPLE_POSTS = 200;

/** It has to fit a button and a column's heading. */
export const shortName = z
  .string()
  .trim()
  .normalize()
  .min(1, 'It must not be empty')
  .max(60, 'It must have at most 60 characters')
  .regex(/^\P{Cc}*$/u, 'It must be one line');
export const longText = z.string().trim().max(5000, 'It must have at most 5,000 characters');
export const codeKey = z
  .string()
  .trim()
  .toLowerCase()
  .refine((key) => CODE_KEYS.includes(key), 'It must be one digit, or one letter other than N and U');

export const isSameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

export interface Code {
  id: number;
  name: string;
  key: string;
  description: string;
}

/** How well a code's model does on coded posts that it was not trained on. */
export interface CodeReport {
  code: string;
  /** "words", or the encoder's name. */
  features: string;
  posts: number;
  /** How many of them have the code. */
  positives: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

export interface CodeStanding extends Code {
  /** Posts by what most of their coders say. */
  yes: number;
  no: number;
  tied: number;
  /** Null until a model has been applied. `missing` counts the posts that it has not seen as they are now. */
  applied: { report: CodeReport; at: string; predicted: number; missing: number } | null;
}

/** Whether each code applies, by its id. A code that was added later is absent, which is not a "no". */
export type Verdicts = Record<number, boolean>;

export interface PostPlace {
  /** The exported id. */
  uid: string;
  threadId: number;
  position: number;
}

export interface Coding extends PostPlace {
  coder: string;
  verdicts: Verdicts;
  note: string;
  codedAt: string;
}

/** A post of a sample, with one coder's work on it. */
export type SampledPost = PostPlace & Pick<Coding, 'verdicts' | 'note'>;

export const isFullyCoded = ({ verdicts }: Pick<Coding, 'verdicts'>, codes: Code[]): boolean =>
  codes.length > 0 && codes.every(({ id }) => id in verdicts);

export interface Sample {
  id: number;
  name: string;
  /** How it was drawn, as a sentence. */
  method: string;
  posts: number;
}

export interface PairAgreement {
  code: string;
  coders: [string, string];
  /** How many posts both judged, and on how many of them they agree. */
  posts: number;
  agreed: number;
  /** Null where both always said the same one thing, for which κ is not defined. */
  kappa: number | null;
}

export interface Disagreement extends PostPlace {
  code: string;
  yes: string[];
  no: string[];
  excerpt: string;
  notes: { coder: string; note: string }[];
}

export interface CoderAgreement {
  pairs: PairAgreement[];
  disagreements: Disagreement[];
}

export const formatKappa = (kappa: number | null): string => (kappa === null ? 'undefined' : kappa.toFixed(2));

/** A code that a post has. */
export interface PostCode {
  name: string;
  isPredicted: boolean;
}

export interface Trainings {
  reports: CodeReport[];
  /** Why the other codes could not be trained, as sentences. */
  skipped: string[];
}

export interface ImportedCodings {
  codes: number;
  samples: number;
  codings: number;
  /** What was left out, as sentences. */
  notes: string[];
}

export function describeImport({ codes, samples, codings, notes }: ImportedCodings): string {
  const added = [
    codes > 0 && `Added ${countOf(codes, 'code')}.`,
    samples > 0 && `Added ${countOf(samples, 'sample')}.`,
  ];
  return [`Imported ${countOf(codings, 'coding')}.`, ...added.filter(Boolean), ...notes].join(' ');
}

export interface CodeProgress {
  step: 'training' | 'predicting';
  done: number;
  total: number;
}

export const describeProgress = ({ step, done, total }: CodeProgress): string =>
  `${step === 'training' ? 'Reading the coded posts' : 'Predicting'}: ${formatCount(done)} of ${formatCount(total)}`;

export const describeCode = ({ name, isPredicted }: PostCode): string =>
  labelOfCode(name, isPredicted ? 'model' : 'person');
