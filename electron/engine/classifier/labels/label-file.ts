import * as z from 'zod';
import { FocusError, messageOf } from '../../../../shared/errors.ts';
import type { LabelledPage } from '../../../../shared/labels.ts';
import { PAGE_TYPES, type PageType } from '../../../../shared/page.ts';
import { bareHostOf } from '../../../../shared/url.ts';
import { type FileFormat, formatFileText, readFormatFile } from '../../format-file.ts';
import { type Page, parsePage } from '../../page/parse.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { writeTextFile } from '../../text-file.ts';
import { urlKey } from '../../url/url.ts';

/** Some thousands of pages. A string cannot be much longer. */
const MAX_FILE_BYTES = 256 * 2 ** 20;
const LABEL_FILE: FileFormat = { format: 'focus-labels', version: 1, what: 'label file', maxBytes: MAX_FILE_BYTES };

const entrySchema = z.object({
  url: z.url({ protocol: /^https?$/ }),
  type: z.string().trim().toLowerCase().pipe(z.enum(PAGE_TYPES)),
  labelledAt: z
    .string()
    .regex(/^\d{4}-\d\d-\d\d/, 'not an ISO 8601 time')
    .pipe(z.coerce.date())
    .nullish(),
  html: z.string().min(1),
});

export function labelPage(page: Page, html: string, type: PageType, at: Date = new Date()): LabelledPage {
  const { url } = page;
  return {
    key: urlKey(url),
    forum: bareHostOf(url),
    url,
    title: windowTitleOf(page) || url,
    type,
    labelledAt: at.toISOString(),
    html,
  };
}

function readEntry(value: unknown): LabelledPage {
  const { data, error } = entrySchema.safeParse(value);
  if (!data) throw new Error(error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; '));
  return labelPage(parsePage(data.html, data.url), data.html, data.type, data.labelledAt ?? undefined);
}

/** Checks the whole file. Where it labels a page twice, the later label stands. */
export function readLabelFile(file: string): LabelledPage[] {
  const { labels } = readFormatFile(file, LABEL_FILE);
  if (!Array.isArray(labels)) throw new FocusError(`${file} is not a Focus Studio label file.`);
  const pages = labels.map((value, at) => {
    try {
      return readEntry(value);
    } catch (error) {
      throw new FocusError(`Label ${at + 1} in ${file} has a mistake (${messageOf(error)}).`);
    }
  });
  return [...new Map(pages.map((page) => [page.key, page])).values()];
}

export function writeLabelFile(file: string, pages: LabelledPage[]): void {
  const labels = pages.map(({ url, type, labelledAt, html }) => ({ url, type, labelledAt, html }));
  writeTextFile(file, LABEL_FILE.what, formatFileText(LABEL_FILE, { labels }));
}
