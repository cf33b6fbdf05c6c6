import { stripVTControlCharacters } from 'node:util';
import { type Document, LineCounter, parseAllDocuments } from 'yaml';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import type { TopicDraft } from '../../../shared/topics.ts';
import { collapseSpace } from '../page/dom.ts';
import { readTextFile } from '../text-file.ts';
import { parseTypedUrl } from '../url/url.ts';
import { termsOf } from './terms.ts';

const MAX_FILE_BYTES = 2 ** 20;
/** Every topic judges every page and link, so the work grows with each of these. */
const MAX_TOPICS = 50;
const MAX_WORDS = 200;
const MAX_SEEDS = 5000;
const MAX_NAME_LENGTH = 100;

/** The keys of a topic, under the names that people give them. */
const KEYS: Record<keyof TopicDraft, RegExp> = {
  name: /^(name|topic|title)$/,
  words: /^((key)?words?|terms?|phrases?)$/,
  seeds: /^(seeds?|(seed|start)?urls?)$/,
};
const REMARK_KEY = /^(description|comments?|notes?|remarks?)$/;
const WORD_SEPARATOR = /[,;\n，、；،]/;
/** A comma or semicolon may be part of a URL, so it separates only before a space or another address. */
const SEED_SEPARATOR =
  /[,;]?\s+|[,;](?=https?:\/\/|(?:[\w-]+\.)+[a-z]{2,}(?<!\.html?|\.php|\.aspx?)(?:[/,;\s]|$))|[,;]$/i;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const plainKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');
const fieldOf = (key: string): string | undefined =>
  Object.entries(KEYS).find(([, pattern]) => pattern.test(plainKey(key)))?.[0];

function listOf(value: unknown, field: string, separator: RegExp, limit: number): string[] {
  const items = [value ?? []].flat().flatMap((item: unknown) => {
    if (typeof item !== 'string') throw new FocusError(`"${field}" must be text, or a list of texts.`);
    return item.split(separator).map((part) => part.trim());
  });
  const distinct = [...new Set(items.filter(Boolean))];
  if (distinct.length > limit) throw new FocusError(`It has ${distinct.length} ${field}; the limit is ${limit}.`);
  return distinct;
}

/** Checks and tidies one topic, from a file or from the studio's form. */
export function parseTopic(value: unknown): TopicDraft {
  if (!isRecord(value)) throw new FocusError('A topic must have a name, words and seeds.');
  const fields: Record<string, unknown> = {};
  for (const [key, content] of Object.entries(value)) {
    const field = fieldOf(key);
    if (field && field in fields) throw new FocusError(`It gives its ${field} twice.`);
    if (field) fields[field] = content;
    else if (!REMARK_KEY.test(plainKey(key))) {
      throw new FocusError(`It has the unknown key "${key}". The keys are name, words and seeds.`);
    }
  }

  const name =
    typeof fields.name === 'string'
      ? collapseSpace(stripVTControlCharacters(fields.name).replace(/\p{Cc}/gu, ' '))
      : '';
  if (!name) throw new FocusError('A topic needs a name.');
  if (name.length > MAX_NAME_LENGTH) throw new FocusError(`The name is longer than ${MAX_NAME_LENGTH} characters.`);
  const words = listOf(fields.words, 'words', WORD_SEPARATOR, MAX_WORDS)
    .map((word) => word.replace(/^["“](.*)["”]$/, '$1'))
    .filter((word) => termsOf(word).length > 0);
  if (words.length === 0) throw new FocusError('A topic needs at least one word or phrase that its pages would use.');
  const seeds = listOf(fields.seeds, 'seeds', SEED_SEPARATOR, MAX_SEEDS).map((seed) => parseTypedUrl(seed));
  return { name, words, seeds };
}

function valueOfDocument(document: Document): unknown {
  try {
    return document.toJS({ reviver: (_, value) => (value === 'null' || value === null ? '' : value) });
  } catch (error) {
    throw new FocusError(`a value that starts with * needs quotes. ${messageOf(error)}.`);
  }
}

/** YAML reads JSON too, with its trailing commas and single quotes. Every value stays text, so that "no" is a word. */
function parseDocuments(text: string): unknown[] {
  const lineCounter = new LineCounter();
  const plain = text.replaceAll('\u00a0', ' ').replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', '  '));
  const uncommented = plain.replace(/^ *(\/\/|```).*$/gm, '');
  const curly = /^\s*[[{][^"]*[“”][^"]*$/.test(uncommented);
  const source = curly ? uncommented.replace(/[“”]/g, '"') : uncommented;
  return parseAllDocuments(source, { lineCounter, prettyErrors: false, logLevel: 'error', schema: 'failsafe' }).map(
    (document) => {
      const [error] = document.errors;
      if (!error) return valueOfDocument(document);
      const { line, col } = lineCounter.linePos(error.pos[0]);
      throw new FocusError(`line ${line}, column ${col}: it is neither JSON nor YAML. ${error.message}.`);
    },
  );
}

/** A list of topics, one topic, `topics:` and a list, or a map from each name to its topic. */
function entriesOf(document: unknown): unknown[] {
  if (!isRecord(document)) return [document].flat().filter(Boolean);
  const entries = Object.entries(document);
  const wrapped = entries.find(([key]) => plainKey(key) === 'topics');
  if (wrapped) return entriesOf(wrapped[1]);
  if (!entries.every(([, value]) => isRecord(value))) return [document];
  return entries.map(([name, topic]) => ({ name, ...(topic as object) }));
}

export function parseTopics(text: string): TopicDraft[] {
  const entries = parseDocuments(text).flatMap(entriesOf);
  if (entries.length === 0) throw new FocusError('it holds no topic.');
  if (entries.length > MAX_TOPICS)
    throw new FocusError(`it holds ${entries.length} topics; the limit is ${MAX_TOPICS}.`);
  const names = new Set<string>();
  return entries.map((entry, index) => {
    try {
      const topic = parseTopic(entry);
      if (names.has(topic.name.toLowerCase())) throw new FocusError('An earlier topic has the same name.');
      names.add(topic.name.toLowerCase());
      return topic;
    } catch (error) {
      const name = isRecord(entry) && typeof entry.name === 'string' && entry.name ? ` ("${entry.name}")` : '';
      throw new FocusError(`topic ${index + 1}${name}: ${messageOf(error)}`);
    }
  });
}

/** Reads a JSON or YAML file of topics. An error names the place and the cause. */
export function readTopicsFile(file: string): TopicDraft[] {
  const text = readTextFile(file, 'topics file', MAX_FILE_BYTES);
  try {
    return parseTopics(text);
  } catch (error) {
    throw new FocusError(`In the topics file ${file}, ${messageOf(error)}`);
  }
}
