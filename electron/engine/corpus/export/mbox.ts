import type { PostRow } from '../../../../shared/post-fields.ts';
import { digest } from '../../digest.ts';
import { factsOf, labelsOf, pollLines, taughtOf } from './post-facts.ts';
import type { TreePost } from './thread-trees.ts';

/** Reserved by RFC 2606, so that no answer to a message reaches anyone. */
const DOMAIN = 'forum.invalid';
/** Eleven characters are at most 44 bytes, which keeps an encoded word within RFC 2047's 75 characters. */
const ENCODED_WORD = /.{1,11}/gsu;
/** Printable ASCII that fits a line, and that no reader would take for an encoded word. */
const PLAIN_HEADER = /^(?!.*=\?)[ -~]{0,900}$/;
/** A line of quoted-printable has at most 76 characters with its soft break, and two more are kept for "=46rom". */
const ENCODED_LINE = /.{1,73}(?<!=.?)/g;

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
const encodedWord = (text: string): string => `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;

function headerText(given: string): string {
  const text = oneLine(given);
  return PLAIN_HEADER.test(text) ? text : (text.match(ENCODED_WORD) ?? []).map(encodedWord).join('\n ');
}

/** One encoded word, however long: readers differ on whether a space belongs between two in a name. */
function displayName(given: string): string {
  const name = oneLine(given);
  return PLAIN_HEADER.test(name) ? `"${name.replace(/["\\]/g, '\\$&')}"` : encodedWord(name);
}

/** No line starts with "From ", so every dialect of mbox reads the same text. */
function quotedPrintable(text: string): string {
  const escaped = (signs: string): string => Buffer.from(signs).toString('hex').toUpperCase().replace(/../g, '=$&');
  const encode = (line: string): string[] => line.replace(/[^ -<>-~]+| $/g, escaped).match(ENCODED_LINE) ?? [];
  const lines = text.split(/\r?\n/).map((line) => encode(line).join('=\n'));
  return lines.join('\n').replace(/^From /gm, '=46rom ');
}

function bodyText(row: PostRow): string {
  const quotes = row.quotes.map(({ author, text }) => (author ? `${author} wrote:\n` : '') + text.replace(/^/gm, '> '));
  const poll = row.poll && pollLines(row.poll);
  const addresses = [...row.links.filter((url) => !row.text.includes(url)), ...row.images, ...row.attachments];
  const facts = [...(row.postedAt ? [] : ['time not known']), ...factsOf(row)].join(' · ');
  const footer = [facts, row.position === 1 && labelsOf(row), taughtOf(row), row.url].filter(Boolean);
  return [
    poll && [poll.heading, ...poll.options].join('\n* '),
    ...quotes,
    row.text,
    addresses.join('\n'),
    footer.length > 0 && ['-- ', ...footer].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function message({ row, root, parentId, time }: TreePost): string {
  const sender = `${row.memberId ?? `guest-${digest(row.forum, row.author)}`}@${DOMAIN}`;
  const ancestors = parentId ? [...new Set([root.id, parentId])].map((id) => `<${id}@${DOMAIN}>`) : [];
  const [weekday, day, month, year, clock] = time.toUTCString().split(/,? /);
  const headers = {
    From: `${displayName(row.author ?? 'Unknown')} <${sender}>`,
    Date: time.toUTCString().replace('GMT', '+0000'),
    Subject: headerText(`${parentId ? 'Re: ' : ''}${row.threadTitle}`),
    'Message-ID': `<${row.id}@${DOMAIN}>`,
    'In-Reply-To': ancestors.at(-1),
    References: ancestors.join(' '),
    'Archived-At': row.url && PLAIN_HEADER.test(row.url) && `<${row.url}>`,
    'X-Forum': headerText(row.forum),
    'X-Board': row.board && headerText(row.board),
    'MIME-Version': '1.0',
    'Content-Type': 'text/plain; charset=utf-8',
    'Content-Transfer-Encoding': 'quoted-printable',
  };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const separator = `From ${sender} ${weekday} ${month} ${day?.replace(/^0/, ' ')} ${clock} ${year}`;
  return `${[separator, ...lines, '', quotedPrintable(bodyText(row))].join('\n')}\n\n`;
}

/** A mailbox as in RFC 4155, with a message for each post. */
export const mboxChunks = (posts: IteratorObject<TreePost>): Iterable<string> => posts.map(message);
