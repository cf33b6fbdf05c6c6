import fs from 'node:fs';
import path from 'node:path';
import { type FieldType, POST_FIELDS, type PostRow, postFields } from '../../../../shared/post-fields.ts';
import { VERSION } from '../../../../shared/version.ts';
import { writeFile } from './destination.ts';
import { escapeForJson } from './jsonl.ts';
import type { TreePost } from './thread-trees.ts';

type Names = (keyof PostRow)[];

/** The fields of a row that go into each kind of metadata. An utterance has those that are not left out or elsewhere. */
const CONVERSATION_META: Names = ['threadId', 'threadTitle', 'threadUrl', 'board', 'forum', 'tags', 'prefix'];
const SPEAKER_META: Names = ['author', 'forum', 'memberId'];
const LEFT_OUT: Names = ['id', 'text', 'forumUrl', 'authorUrl', 'postedText', 'images', 'attachments', 'html'];
const UTTERANCE_META = postFields
  .map(([name]) => name)
  .filter((name) => ![...CONVERSATION_META, ...SPEAKER_META, ...LEFT_OUT].includes(name));
const PYTHON_TYPES: Record<FieldType, string> = {
  ...{ text: 'str', time: 'str', integer: 'int', number: 'float', boolean: 'bool' },
  ...{ texts: 'list', quotes: 'list', poll: 'dict', namedTexts: 'dict', json: 'dict' },
};

/** ConvoKit opens its files in the system's encoding, so only ASCII reads the same everywhere. */
const asciiJson = (value: unknown): string => JSON.stringify(value).replace(/[\u007f-\uffff]/g, escapeForJson);

const metaOf = (row: PostRow, names: Names): object => Object.fromEntries(names.map((name) => [name, row[name]]));
const indexOf = (names: Names): object =>
  Object.fromEntries(names.map((name) => [name, [`<class '${PYTHON_TYPES[POST_FIELDS[name].type]}'>`]]));

/** A JSON object of `{ meta, vectors }` by id, written an entry at a time. */
class ComponentFile {
  readonly #descriptor: number;
  #separator = '';

  constructor(file: string) {
    this.#descriptor = fs.openSync(file, 'w');
    fs.writeFileSync(this.#descriptor, '{');
  }

  add(id: string, meta: object): void {
    fs.writeFileSync(this.#descriptor, `${this.#separator}${asciiJson(id)}:${asciiJson({ meta, vectors: [] })}`);
    this.#separator = ',\n';
  }

  close(): void {
    try {
      fs.writeFileSync(this.#descriptor, '}\n');
    } finally {
      fs.closeSync(this.#descriptor);
    }
  }
}

function* utterances(
  posts: Iterable<TreePost>,
  speakerIdOf: (row: PostRow) => string,
  speakers: ComponentFile,
  conversations: ComponentFile,
): Generator<string> {
  const knownSpeakers = new Set<string>();
  for (const { row, root, parentId, time } of posts) {
    if (row === root) conversations.add(root.id, metaOf(row, CONVERSATION_META));
    const speaker = speakerIdOf(row);
    if (!knownSpeakers.has(speaker)) speakers.add(speaker, metaOf(row, SPEAKER_META));
    knownSpeakers.add(speaker);
    yield `${asciiJson({
      id: row.id,
      conversation_id: root.id,
      text: row.text,
      speaker,
      meta: metaOf(row, UTTERANCE_META),
      'reply-to': parentId,
      timestamp: Math.floor(time.getTime() / 1000),
      vectors: [],
    })}\n`;
  }
}

/** A folder that `convokit.Corpus(filename=…)` loads. Namesakes are kept apart by their forum, or within one by their id. */
export async function writeConvoKit(
  folder: string,
  posts: Iterable<TreePost>,
  {
    hasManyForums,
    isNamesake,
    signal,
  }: { hasManyForums: boolean; isNamesake(row: PostRow): boolean; signal?: AbortSignal },
): Promise<void> {
  const index = {
    'utterances-index': indexOf(UTTERANCE_META),
    'speakers-index': indexOf(SPEAKER_META),
    'conversations-index': indexOf(CONVERSATION_META),
    'overall-index': { generator: ["<class 'str'>"] },
    version: 1,
    vectors: [],
  };
  await writeFile(path.join(folder, 'index.json'), [asciiJson(index)]);
  await writeFile(path.join(folder, 'corpus.json'), [asciiJson({ generator: `Focus Studio ${VERSION}` })]);

  const speakerIdOf = (row: PostRow): string =>
    `${row.author ?? '[unknown]'}${isNamesake(row) ? ` [${row.memberId}]` : ''}${hasManyForums ? ` (${row.forum})` : ''}`;
  const speakers = new ComponentFile(path.join(folder, 'speakers.json'));
  const conversations = new ComponentFile(path.join(folder, 'conversations.json'));
  try {
    await writeFile(
      path.join(folder, 'utterances.jsonl'),
      utterances(posts, speakerIdOf, speakers, conversations),
      signal,
    );
  } finally {
    speakers.close();
    conversations.close();
  }
}
