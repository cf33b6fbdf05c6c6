import * as z from 'zod';
import { codeKey, isSameName, longText, MAX_SAMPLE_POSTS, shortName } from '../../../../shared/codes.ts';
import { FocusError } from '../../../../shared/errors.ts';
import { type FileFormat, formatFileText, readFormatFile } from '../../format-file.ts';

const CODINGS_FILE: FileFormat = { format: 'focus-codings', version: 1, what: 'codings file' };

const postId = z.string().trim().toLowerCase().min(1);
const optionalText = longText.nullish().transform((text) => text ?? '');

/** pandas writes a space before the hour, and R no colon in the zone. */
const time = z
  .string()
  .transform((text) =>
    text
      .trim()
      .replace(' ', 'T')
      .replace(/([+-]\d\d)(\d\d)$/, '$1:$2'),
  )
  .pipe(z.iso.datetime({ offset: true, error: 'It must be an ISO 8601 time with its zone' }))
  .transform((text) => new Date(text).toISOString());

const contentSchema = z.object({
  codes: z.array(z.object({ name: shortName, key: codeKey.nullish(), description: optionalText })),
  samples: z
    .array(z.object({ name: shortName, method: optionalText, posts: z.array(postId).max(MAX_SAMPLE_POSTS) }))
    .nullish()
    .transform((samples) => samples ?? []),
  codings: z.array(
    z.object({
      post: postId,
      coder: shortName,
      codes: z.record(shortName, z.boolean()),
      note: optionalText,
      codedAt: time,
    }),
  ),
});
export type CodingsContent = z.output<typeof contentSchema>;

/** Checks the whole file. */
export function readCodingsFile(file: string): CodingsContent {
  const { data, error } = contentSchema.safeParse(readFormatFile(file, CODINGS_FILE));
  if (!data) {
    const { path, message } = error.issues[0] as z.core.$ZodIssue;
    const place = path.map((step) => (typeof step === 'number' ? `entry ${step + 1}` : String(step))).join(', ');
    throw new FocusError(`${file} has a mistake in ${place}: ${message}.`);
  }
  const used = new Set(data.codings.flatMap(({ codes }) => Object.keys(codes)));
  const unlisted = used.values().find((name) => !data.codes.some((code) => isSameName(code.name, name)));
  if (unlisted) throw new FocusError(`${file} uses the code "${unlisted}", which is not among its codes.`);
  return data;
}

export const codingsFileText = (content: CodingsContent): string => formatFileText(CODINGS_FILE, content);
