import * as z from 'zod';
import { MAX_PAGE_LINKS, MAX_PICKED_TEXT } from './element-path.ts';

/** The hues of marks on a live page. The studio's own badges and charts have the same names. */
export const HUES = ['blue', 'green', 'violet', 'orange', 'teal', 'red', 'gray'] as const;
export type Hue = (typeof HUES)[number];

const hue = z.enum(HUES);

/** What the embedded browser draws over the page at `url`, and what it reports from there. */
export const overlaySchema = z.object({
  /** Marks are drawn only on this page, so that they never linger on the next one. */
  url: z.string().optional(),
  /** One box around all the elements of `paths`, which are CSS selectors. */
  outlines: z.array(z.object({ paths: z.array(z.string()), hue, label: z.string().optional() })).default([]),
  /** Links by their absolute URL, without the fragment. */
  links: z.array(z.object({ url: z.string(), hue, badge: z.string() })).default([]),
  /** While set, a click is reported instead of followed. */
  pick: z.enum(['link', 'element']).nullable().default(null),
  /** `KeyboardEvent.key` values to report, unless a field of the page has the focus. */
  keys: z.array(z.string()).default([]),
});
export type Overlay = z.input<typeof overlaySchema>;
export type WholeOverlay = z.output<typeof overlaySchema>;

export const pickedSchema = z.object({
  pageUrl: z.string(),
  path: z.string(),
  text: z.string().max(MAX_PICKED_TEXT),
  linkUrl: z.string().nullable(),
});
export type Picked = z.output<typeof pickedSchema>;

export const seenLinksSchema = z
  .array(z.object({ url: z.string(), text: z.string().max(MAX_PICKED_TEXT) }))
  .max(MAX_PAGE_LINKS);
export type SeenLink = z.output<typeof seenLinksSchema>[number];
