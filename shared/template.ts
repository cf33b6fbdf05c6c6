import * as z from 'zod';

/** The parts of a thread page that a user can point at. */
export const TEMPLATE_FIELDS = ['body', 'author', 'time', 'quote', 'signature', 'title', 'board', 'skip'] as const;
export type TemplateField = (typeof TEMPLATE_FIELDS)[number];

/** Far above any learned template; they bound the work that a shared recipe can ask for. */
const MAX_SELECTOR_LENGTH = 1000;
export const MAX_SELECTORS = 32;
export const MAX_LAYOUTS = 8;
export const MAX_WORDING_LENGTH = 200;
export const MAX_SIGN_OFFS = 100;
export const MAX_SIGN_OFF_LENGTH = 400;

const selectorSchema = z.string().min(1).max(MAX_SELECTOR_LENGTH);
const selectorsSchema = z.array(selectorSchema).max(MAX_SELECTORS);

/** Which part of an element's text is meant, where that is not all of it. */
const textPartSchema = z.object({
  /** The first or last text that stands directly in the element. */
  line: z.enum(['first', 'last']).optional(),
  /** The side of the date in that text. */
  ofDate: z.enum(['before', 'after']).optional(),
  /** The site's words around the value, such as "Topic: {value} (read {number} times)". */
  wording: z.string().max(MAX_WORDING_LENGTH).includes('{value}').optional(),
});
export type TextPart = z.infer<typeof textPartSchema>;

/** Finds one part of each post: the match that is nearest to the post's body, on the given side of its start. */
const locatorSchema = textPartSchema.extend({ selector: selectorSchema, side: z.enum(['before', 'after']) });
export type Locator = z.infer<typeof locatorSchema>;

/** The id is the number after `prefix` in the attribute, or with no prefix the attribute's whole value. */
const idLocatorSchema = locatorSchema.extend({ attribute: z.string().min(1), prefix: z.string() });
export type IdLocator = z.infer<typeof idLocatorSchema>;

const locatorsSchema = z.array(locatorSchema).max(MAX_SELECTORS);

/** Something of the site's own inside a body. */
const furnitureSchema = z.object({
  selector: selectorSchema,
  /** Only a match that no text of the body precedes, or follows. */
  edge: z.enum(['start', 'end']).optional(),
  /** Only a match whose text starts with these words. */
  lead: z.string().min(1).max(MAX_WORDING_LENGTH).optional(),
});
export type Furniture = z.infer<typeof furnitureSchema>;

const titleSchema = selectorSchema.or(textPartSchema.extend({ selector: selectorSchema }));
export type TitleLocator = z.infer<typeof titleSchema>;

/** One markup in which a site shows posts. Of a field's locators, the first that gives a value wins. */
const postLayoutSchema = z.object({
  /** The element that holds a post's words. Each match is one post. */
  body: selectorSchema,
  author: locatorsSchema.default([]),
  time: locatorsSchema.default([]),
  id: z.array(idLocatorSchema).max(MAX_SELECTORS).default([]),
  permalink: locatorsSchema.default([]),
  /** True for the markup of an opening post, where it differs from that of the replies. */
  isOpening: z.boolean().default(false),
  /** True for comments that stand under another post. */
  isComment: z.boolean().optional(),
  /** `record`: the body holds its byline too, and may hold replies. `run`: it starts a post whose words follow it. */
  extent: z.enum(['record', 'run']).optional(),
  furniture: z.array(furnitureSchema).max(MAX_SELECTORS).optional(),
  /** True if every post has an id, so that a match with no id, permalink or profile is an advert. */
  isAlwaysIdentified: z.boolean().optional(),
});
export type PostLayout = z.infer<typeof postLayoutSchema>;

export const MAX_CUSTOM_FIELDS = 20;
export const MAX_LABEL_LENGTH = 40;

/** It becomes part of a column's name in exports. */
export const customNameSchema = z
  .string()
  .regex(/^\p{L}[\p{L}\p{M}\p{N} _-]{0,39}$/u, 'Start with a letter, and use up to 40 letters, digits and spaces');

/** A field of the user's own. Of several with one name, the first that gives a value wins. */
const customFieldSchema = z.object({
  name: customNameSchema,
  selector: selectorSchema,
  /** With a label, the value is what follows it within a match. Without, it is the whole match. */
  label: z.string().min(1).max(MAX_LABEL_LENGTH).optional(),
});
export type CustomField = z.infer<typeof customFieldSchema>;

/** Where a site's thread pages keep their parts, as CSS selectors over the tree that a browser builds. */
export const postTemplateSchema = z.object({
  layouts: z.array(postLayoutSchema).min(1).max(MAX_LAYOUTS),
  /** Quotes inside a body, beyond those that are recognised on any site. */
  quote: selectorsSchema.default([]),
  /** Signatures and other furniture inside a body. */
  signature: selectorsSchema.default([]),
  /** Signatures with no markup of their own: lines that are left out where they end a post's text. */
  signOffs: z.array(z.string().min(1).max(MAX_SIGN_OFF_LENGTH)).max(MAX_SIGN_OFFS).optional(),
  /** Elements that hold no post, whatever they look like. */
  skip: selectorsSchema.optional(),
  title: z.array(titleSchema).max(MAX_SELECTORS).default([]),
  board: selectorsSchema.default([]),
  custom: z.array(customFieldSchema).max(MAX_CUSTOM_FIELDS).optional(),
  /** How many pages it was learned from. */
  sampleCount: z.int().positive().optional(),
  /** Fields that the user corrected, which relearning keeps. */
  taught: z.array(z.enum(TEMPLATE_FIELDS)).default([]),
});
export type PostTemplate = z.infer<typeof postTemplateSchema>;

export function isTimeZone(name: string): boolean {
  // Loading the time zone data takes tens of milliseconds, which the usual case need not pay.
  if (name === 'UTC') return true;
  try {
    new Intl.DateTimeFormat('en', { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

export const dateSettingsSchema = z.object({
  /** How the site writes a date in numbers. Null while unknown: 03/04/2020 then has no value. */
  order: z.enum(['dmy', 'mdy', 'ymd']).nullable(),
  /** The zone of times that name none. */
  timeZone: z.string().refine(isTimeZone, 'Expected a time zone such as UTC, Europe/Berlin or +08:00'),
});
export type DateSettings = z.infer<typeof dateSettingsSchema>;

export const DEFAULT_DATE_SETTINGS: DateSettings = { order: null, timeZone: 'UTC' };

/** How a page writes its dates for one reader, such as a member with a format and a zone of their own. */
export interface ReaderDates extends DateSettings {
  /** The recipe's zone, when these were found to give the same times as the recipe gives on other pages. */
  recipeZone: string;
}
