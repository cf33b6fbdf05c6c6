import { FocusError, messageOf } from '../../../shared/errors.ts';
import { parseTypedUrl } from '../../engine/net/url.ts';
import { readTextFile } from '../../engine/text-file.ts';

/** Each forum holds a few pages in memory while it runs, and a connection. */
const MAX_LISTED_FORUMS = 1000;

const HEADINGS = /^(urls?|forums?|links?|address(es)?|sites?)$/i;

/** Reads a file with a URL on each line. Blank lines, `#` comments, and a spreadsheet's heading, quotes and further columns are passed over. */
export function readUrlList(file: string): string[] {
  const urls = readTextFile(file, 'list')
    .split('\n')
    .flatMap((line, index) => {
      const [, quoted, plain] = /^\s*(?:"([^"]*)"|([^\s]*))/.exec(line) ?? [];
      const cell = (quoted ?? plain ?? '').replace(/[,;]+$/, '').trim();
      if (cell === '' || cell.startsWith('#') || HEADINGS.test(cell.split(/[,;]/)[0] ?? '')) return [];
      try {
        return parseTypedUrl(cell);
      } catch (error) {
        throw new FocusError(`Line ${index + 1} of ${file}: ${messageOf(error)}`);
      }
    });
  if (urls.length === 0) throw new FocusError(`${file} holds no URL. Put one on each line.`);
  if (urls.length > MAX_LISTED_FORUMS)
    throw new FocusError(`${file} holds ${urls.length} URLs, and the most is ${MAX_LISTED_FORUMS}.`);
  return [...new Set(urls)];
}
