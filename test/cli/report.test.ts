import fs from 'node:fs';
import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { VERSION } from '../../shared/version.ts';
import { focus } from '../support/command.ts';
import { countedForum } from '../support/counted-forum.ts';
import { jsonLines } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';

test('the report is text, JSON or one page, and says how the forum was crawled', async () => {
  const { recipe, origin } = await countedForum({ dead: [31] });
  const [project, page] = [scratchFile('a.focus'), scratchFile('report.html')];
  const run = (...args) => focus(...args, '--project', project);
  const crawl = await run(
    'crawl',
    '--recipe',
    scratchFile('r.json', JSON.stringify(recipe)),
    '--delay',
    0.01,
    '--concurrency',
    2,
  );
  expect(crawl.status).toBe(0);
  expect((await run('status')).stdout).toContain('done, with warnings');

  const { stdout } = await run('report');
  expect(stdout).toMatch(/17 +18 +50 +53 {2}The whole forum/);
  expect(stdout).toContain(`${origin}/thread/31 Thread number 31 (3 posts)`);
  const [{ methods, missing }] = jsonLines((await run('report', '--json')).stdout);
  expect(missing).toMatchObject([{ url: `${origin}/thread/31`, reason: expect.stringContaining('404') }]);
  expect(methods).toContain(
    `Focus Studio ${VERSION}. Pages were read as a guest, with at least 0.01 s between requests, and at most 2 at a time. The site’s robots.txt was obeyed.`,
  );

  await run('report', '--html', page);
  const $ = load(fs.readFileSync(page, 'utf8'));
  expect($('main').text()).toContain(methods);
  expect($('th').text()).toContain('Soil <img src=x>');
  expect($('img, script, link')).toHaveLength(0);
  expect(await run('report', '--html', project)).toMatchObject({ status: 2 });
});
