import * as z from 'zod';
import { codeKey, isSameName, longText, MAX_SAMPLE_POSTS, shortName } from '../../../../shared/codes.ts';
import { FocusError, messageOf } from '../../../../shared/errors.ts';
import { readTextFile } from '../../text-file.ts';

const FORMAT = 'focus-codings';
const VERSION = 1;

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

function parseJson(file: string): Record<string, unknown> {
  const text = readTextFile(file, 'codings file');
  try {
    return Object(JSON.parse(text));
  } catch (error) {
    throw new FocusError(`${file} is not a codings file, or is cut short: it is not valid JSON (${messageOf(error)}).`);
  }
}

/** Checks the whole file. */
export function readCodingsFile(file: string): CodingsContent {
  const json = parseJson(file);
  if (json.format === FORMAT && Number(json.version) > VERSION) {
    throw new FocusError(`${file} was written by a newer Focus Studio (format ${json.version}). Update to use it.`);
  }
  if (json.format !== FORMAT || Number(json.version) !== VERSION)
    throw new FocusError(`${file} is not a Focus Studio codings file.`);
  const { data, error } = contentSchema.safeParse(json);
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

export const codingsFileText = (content: CodingsContent): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, ...content }, null, 2)}\n`;
