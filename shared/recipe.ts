import * as z from 'zod';
import { DEFAULT_DATE_SETTINGS, dateSettingsSchema, postTemplateSchema } from './template.ts';

export const RECIPE_FORMAT = 'focus-recipe';
export const RECIPE_VERSION = 2;

export const RULE_NAMES = ['index', 'thread', 'indexFlip', 'threadFlip'] as const;
export type RuleName = (typeof RULE_NAMES)[number];

export const RULE_TITLES: Record<RuleName, string> = {
  index: 'Boards',
  thread: 'Threads',
  indexFlip: 'Further pages of a board',
  threadFlip: 'Further pages of a thread',
};

/** Far above any learned recipe; they bound the work that a shared one can ask for on each link. */
export const MAX_PATTERN_LENGTH = 1000;
export const MAX_PATTERNS = 200;

const patternsSchema = z.array(z.string().min(1).max(MAX_PATTERN_LENGTH)).max(MAX_PATTERNS).default([]);

/**
 * RE2 patterns over a URL's path and query. Their named slots are `id` (with `id2` and so on, where one is not
 * enough), `page`, and `omit` for a part to cut out before fetching.
 */
const ruleSchema = z.strictObject({
  patterns: patternsSchema,
  exclude: patternsSchema,
  /** From 0 to 1, by how fresh samples bore the rule out. Null if it was not tested. */
  confidence: z.number().min(0).max(1).nullable().default(null),
  /** Those of `patterns` and `exclude` that the user wrote or taught, which relearning keeps. */
  taught: patternsSchema,
  /** Patterns that the user took out, which relearning does not bring back. */
  removed: patternsSchema,
});
export type Rule = z.infer<typeof ruleSchema>;

const firstPageSchema = z.number().int().min(0).max(1).default(1);

export const recipeSchema = z.strictObject({
  format: z.literal(RECIPE_FORMAT),
  /** Version 2 only adds keys, so an older recipe is read as it stands. */
  version: z.literal([1, RECIPE_VERSION]).transform((): typeof RECIPE_VERSION => RECIPE_VERSION),
  name: z.string().max(500).default(''),
  entryUrl: z.url({ protocol: /^https?$/, error: 'Expected an address that starts with http:// or https://' }),
  /** True if the user chose `entryUrl`, which relearning then keeps. */
  isEntryTaught: z.boolean().default(false),
  rules: z.strictObject({
    index: ruleSchema.prefault({}),
    thread: ruleSchema,
    indexFlip: ruleSchema.prefault({}),
    threadFlip: ruleSchema.prefault({}),
  }),
  /** URLs that are not followed, whichever rule matches them. Only the user adds to it. */
  never: patternsSchema,
  /** Kinds of link that look like navigation, were looked into and lead nowhere new. A crawl does not try them again. */
  passedOver: patternsSchema,
  /** Names of parameters, such as session ids, that are dropped from every URL. */
  ignoredParameters: z.array(z.string().min(1).max(100)).max(MAX_PATTERNS).default([]),
  /** Added to every board URL, for boards that hide old threads by default. */
  boardParameters: z
    .array(z.string().regex(/^[^\s=&#]+=[^\s&#]*$/, 'Expected name=value'))
    .max(MAX_PATTERNS)
    .default([]),
  /** The number in the `page` slot that shows the same as the plain URL: 1 for page numbers, 0 for offsets. */
  firstPage: z.strictObject({ index: firstPageSchema, thread: firstPageSchema }).prefault({}),
  /** Which page a thread's plain URL shows. */
  barePage: z.enum(['first', 'last']).default('first'),
  /** `newest-first` where a thread starts with its latest reply. It is stored oldest first all the same. */
  postOrder: z.enum(['oldest-first', 'newest-first']).default('oldest-first'),
  /** `message` where the thread rule leads to single messages, which the lists nest into threads. */
  threadPage: z.enum(['thread', 'message']).default('thread'),
  template: postTemplateSchema.nullable().default(null),
  dates: dateSettingsSchema.default(DEFAULT_DATE_SETTINGS),
});
export type Recipe = z.infer<typeof recipeSchema>;

/** A recipe that knows only where the forum starts. */
export const emptyRecipe = (entryUrl: string, name = ''): Recipe =>
  recipeSchema.parse({ format: RECIPE_FORMAT, version: RECIPE_VERSION, name, entryUrl, rules: { thread: {} } });

/** A stretch of a pattern, to colour it by. `any` varies without meaning anything; `syntax` is anchors and brackets. */
export interface PatternPart {
  text: string;
  role: 'literal' | 'id' | 'page' | 'omit' | 'any' | 'syntax';
}
