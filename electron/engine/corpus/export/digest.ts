import { hash } from 'node:crypto';
import { countOf } from '../../../../shared/format.ts';
import { xml } from '../../../../shared/markup.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import { UNTITLED } from '../../../../shared/reading.ts';
import { VERSION } from '../../../../shared/version.ts';
import type { WatchedSearch } from '../../../../shared/watching.ts';
import { bodyOf } from '../post-body.ts';
import { markdownLink, markdownText, postMarkdown, utcMinute } from './markdown.ts';
import { bodyHtml } from './markup.ts';

export interface Digest {
  title: string;
  /** The same for every digest of these searches of this project. */
  identity: string;
  writtenAt: string;
  /** Each search with the ids of its unread posts. */
  sections: { saved: WatchedSearch; ids: number[] }[];
  rowOf(id: number): PostRow;
}

/** A heading for each search, and under it one for each thread. */
export function* digestMarkdown({ title, writtenAt, sections, rowOf }: Digest): Generator<string> {
  yield `# ${markdownText(title)}\n\nWritten ${utcMinute(writtenAt)}.\n\n`;
  for (const { saved, ids } of sections) {
    const facts = [
      ids.length > 0 ? countOf(ids.length, 'new post') : (saved.problem ?? 'Nothing new'),
      saved.search.query,
      saved.description,
    ];
    yield `## ${markdownText(saved.name)}\n\n${markdownText(facts.filter(Boolean).join(' · '))}\n\n`;
    let threadId: string | undefined;
    for (const row of ids.values().map(rowOf)) {
      const place = [row.forum, row.board].filter(Boolean).join(' › ');
      if (row.threadId !== threadId)
        yield `### ${markdownLink(row.threadUrl, row.threadTitle || UNTITLED)}\n\nIn ${markdownText(place)}\n\n`;
      threadId = row.threadId;
      const { heading, quote } = postMarkdown(row, []);
      yield `##${heading}${quote}\n\n`;
    }
  }
}

/** A UUID of version 8 (RFC 9562), made from a name. */
function urnOf(name: string): string {
  const parts = /^(.{8})(.{4})(.{3})(.{3})(.{12})/.exec(hash('sha256', name)) ?? [];
  return `urn:uuid:${parts[1]}-${parts[2]}-8${parts[3]}-8${parts[4]}-${parts[5]}`;
}

function entryOf(row: PostRow, names: string[]): string {
  // Line ends matter in code, and would not outlast `xml`.
  const content = bodyHtml(bodyOf(row)).split('\n').map(xml).join('\n');
  const lines = [
    `<id>${urnOf(`post ${row.id}`)}</id>`,
    `<title>${xml(`${row.position > 1 ? 'Re: ' : ''}${row.threadTitle || UNTITLED}`)}</title>`,
    /^https?:/.test(row.url) && `<link href="${xml(row.url)}"/>`,
    `<author><name>${xml(row.author || 'Unknown author')}</name></author>`,
    row.postedAt && `<published>${row.postedAt}</published>`,
    `<updated>${row.editedAt ?? row.postedAt ?? row.fetchedAt}</updated>`,
    ...names.map((name) => `<category term="${xml(name)}"/>`),
    `<content type="html">${content}</content>`,
  ];
  return `<entry>\n${lines.flatMap((line) => (line ? `  ${line}\n` : [])).join('')}</entry>\n`;
}

/** An Atom feed (RFC 4287), the last stored first. A post stands once, with its searches as categories, and always under the same id. */
export function* digestAtom({ title, identity, writtenAt, sections, rowOf }: Digest): Generator<string> {
  yield `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${urnOf(`feed ${identity}`)}</id>
<title>${xml(title)}</title>
<updated>${writtenAt}</updated>
<author><name>Focus Studio</name></author>
<generator version="${VERSION}">Focus Studio</generator>
`;
  const found = sections.flatMap(({ saved, ids }) => ids.map((id) => ({ id, name: saved.name })));
  for (const [id, finds] of Map.groupBy(
    found.sort((a, b) => b.id - a.id),
    (find) => find.id,
  )) {
    yield entryOf(
      rowOf(id),
      finds.map(({ name }) => name),
    );
  }
  yield '</feed>\n';
}
