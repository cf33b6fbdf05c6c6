import * as z from 'zod';
import type { Agreement } from '../agreement.ts';
import { seenLinksSchema } from '../overlay.ts';
import type { Post } from '../page.ts';
import { type PatternPart, type Recipe, RULE_NAMES, recipeSchema } from '../recipe.ts';
import { customNameSchema, dateSettingsSchema, TEMPLATE_FIELDS } from '../template.ts';
import { command, query, returns, webUrl } from './channel.ts';
import { oneForum } from './forums.ts';

/** What a user can say of a link. */
export const LINK_MEANINGS = [...RULE_NAMES, 'never'] as const;
export type LinkMeaning = (typeof LINK_MEANINGS)[number];

/** What the rules make of a link. */
export type LinkRole = LinkMeaning | 'entry';

/** One pattern typed over `old`. A null `old` adds it, and a null `text` removes the old one. */
const patternEdit = z.object({
  rule: z.enum(LINK_MEANINGS),
  isExclusion: z.boolean(),
  old: z.string().nullable(),
  text: z.string().nullable(),
});
export type PatternEdit = z.output<typeof patternEdit>;

/** A page in the embedded browser. The engine fetches its own copy, once for each `visit`. */
const shownPage = z.object({ url: webUrl, visit: z.number() });
export type ShownPage = z.output<typeof shownPage>;

const correction = z.discriminatedUnion('kind', [
  patternEdit.extend({ kind: z.literal('pattern') }),
  z.object({ kind: z.literal('link'), page: shownPage, linkUrl: webUrl, as: z.enum(LINK_MEANINGS) }),
  z.object({ kind: z.literal('field'), page: shownPage, path: z.string(), as: z.enum(TEMPLATE_FIELDS) }),
  z.object({ kind: z.literal('custom'), page: shownPage, path: z.string(), name: customNameSchema }),
  z.object({ kind: z.literal('no-custom'), name: z.string() }),
  z.object({ kind: z.literal('entry'), address: z.string() }),
  z.object({ kind: z.literal('dates'), dates: dateSettingsSchema }),
  z.object({
    kind: z.literal('parameters'),
    list: z.enum(['boardParameters', 'ignoredParameters']),
    values: recipeSchema.shape.ignoredParameters,
  }),
]);
export type Correction = z.output<typeof correction>;

export interface RecipeChange {
  before: Recipe;
  after: Recipe;
}

export interface PatternView {
  source: string;
  parts: PatternPart[];
  /** The address that it stands for, with `{id}`, `{page}` and the like for what varies. */
  sketch: string;
}

export interface LinkSample {
  count: number;
  /** The first few. */
  links: { url: string; text: string }[];
}

export interface RuleView {
  patterns: PatternView[];
  exclude: PatternView[];
  /** The known links that it takes. */
  matches: LinkSample;
  /** Null if the rule was not tested as it stands. */
  test: { confidence: number; for: number; against: number } | null;
  isCorrected: boolean;
}

export interface RulesOverview {
  recipe: Recipe;
  /** Why learning chose this entry; null if it did not. */
  entryReason: string | null;
  rules: Record<LinkMeaning, RuleView>;
  warnings: string[];
}

export type PatternTrial =
  { problem: string } | { problem: null; pattern: PatternView | null; gains: LinkSample; losses: LinkSample };

export interface PostPreview extends Pick<Post, 'author' | 'postedAt' | 'postedText' | 'text' | 'custom'> {
  quoteCount: number;
}

export interface ThreadPreview {
  title: string | null;
  board: string | null;
  posts: PostPreview[];
  /** Where the parts are in the page. */
  parts: { field: 'author' | 'time' | 'body'; path: string }[];
  /** The same for the user's own fields. */
  customParts: { name: string; path: string }[];
}

/** `seen` holds links of the pages that the user has browsed, which count as known beside those that learning saw. */
const withSeen = oneForum.extend({ seen: seenLinksSchema });

export const rulesChannels = {
  'rules.overview': query(withSeen, returns<RulesOverview>()),
  /** Of the stored threads, or of learning's samples while there are none. */
  'rules.agreement': query(oneForum, returns<{ of: 'stored' | 'samples'; agreement: Agreement }>()),
  /** What an edit would do, without making it. */
  'rules.try': query(withSeen.extend({ edit: patternEdit }), returns<PatternTrial>()),
  /** The role of a page and of each of its links, as they would be after `edit` if that is valid. */
  'rules.roles': query(
    oneForum.extend({ url: z.string(), links: seenLinksSchema, edit: patternEdit.nullable() }),
    returns<{ url: string; role: LinkRole | null; links: { url: string; role: LinkRole }[] }>(),
  ),
  'rules.test': query(
    oneForum.extend({ address: z.string() }),
    returns<{ role: LinkRole | null; explanation: string }>(),
  ),
  'rules.preview': command(oneForum.extend({ page: shownPage }), returns<ThreadPreview>()),
  'rules.correct': command(oneForum.extend({ correction }), returns<RecipeChange>()),
  'rules.save': command(oneForum.extend({ file: z.string() }), returns()),
  /** A recipe from another site brings its rules, and leaves this forum its home and name. */
  'rules.load': command(oneForum.extend({ file: z.string() }), returns<RecipeChange>()),
  /** Reads the posts out of the stored pages again, at no request. Null if it was stopped. */
  'rules.reread': command(oneForum, returns<{ pages: number; unreadable: number } | null>()),
  'rules.stopRereading': command(oneForum, returns()),
};

export interface RulesEvents {
  'rules.rereading': { forumId: number; share: number };
}
