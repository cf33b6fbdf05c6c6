import fs from 'node:fs';
import path from 'node:path';
import { writeFile } from '../../electron/engine/corpus/export/destination.ts';
import { warcChunks } from '../../electron/engine/corpus/export/warc.ts';
import type { StagedForum } from '../staging/staged-forum.ts';
import { captureOf } from './capture.ts';
import { expectEveryPost, runScript, withForum } from './scale.ts';
import { type Timing, timedFocus } from './timed-focus.ts';

export interface CopyFigures {
  pages: number;
  parseSeconds: number;
  read: Timing;
  reextract: Timing;
}

async function pagesOf({ entryUrl, truth }: StagedForum): Promise<[url: string, html: string][]> {
  const pages: [string, string][] = [];
  for (const url of [entryUrl, ...[...truth.boards(), ...truth.threads()].flatMap(({ pageUrls }) => pageUrls)])
    pages.push([url, await (await fetch(url)).text()]);
  return pages;
}

/** Reads a forum from a WARC file, and its stored pages once more, beside a bare parse of the same pages. */
export const measureCopy = (folder: string, size: number): Promise<CopyFigures> =>
  withForum(size, async (forum) => {
    const [warc, file] = [path.join(folder, 'copy.warc.gz'), path.join(folder, 'copy.focus')];
    const pages = await pagesOf(forum);
    await writeFile(warc, warcChunks(pages.values().map(([url, html], at) => captureOf(url, 'text/html', html, at))));

    const bare = path.join(folder, 'pages.json');
    fs.writeFileSync(bare, JSON.stringify(pages.map(([, html]) => html)));
    const parseSeconds = Number(await runScript('parse-alone.ts', bare));

    const read = await timedFocus('crawl', warc, '--project', file);
    await expectEveryPost(forum, file);
    const reextract = await timedFocus('reextract', '--project', file);
    await expectEveryPost(forum, file);
    for (const large of [warc, bare, file]) fs.rmSync(large);
    return { pages: pages.length, parseSeconds, read, reextract };
  });
