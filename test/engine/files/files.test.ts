import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { describe, expect, onTestFinished, test } from 'vitest';
import yauzl from 'yauzl';
import { crawl } from '../../../electron/engine/api/crawl.ts';
import { exportCorpus } from '../../../electron/engine/api/export.ts';
import { addForum, eraseForum, getForum, setRecipe } from '../../../electron/engine/api/forums.ts';
import { surtOf } from '../../../electron/engine/corpus/export/surt.ts';
import { nameOf } from '../../../electron/engine/files/describe.ts';
import { avatarOf, eraseFilesOfAuthor, failedFiles, savedFileAt } from '../../../electron/engine/store/files.ts';
import { updateForum } from '../../../electron/engine/store/forums.ts';
import { openProject } from '../../../electron/engine/store/project.ts';
import { projectWith } from '../../support/corpus.ts';
import { testFetcher } from '../../support/fetcher.ts';
import { jsonLines } from '../../support/focus.ts';
import { FILES, illustratedForum, illustratedRecipe, png } from '../../support/illustrated-forum.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';

async function ready(options = {}, fetcherOptions = {}) {
  const site = await illustratedForum(options);
  const project = openProject(scratchFile('files.focus'), 'create');
  onTestFinished(() => project.close());
  const workspace = { project, fetcher: testFetcher(fetcherOptions, site.origin) };
  const { id } = addForum(project, `${site.origin}/`);
  setRecipe(project, id, illustratedRecipe(site.origin));
  updateForum(project, id, { entryUrl: `${site.origin}/` });
  const exported = async (name, args = {}) => {
    const out = scratchFile(name);
    await exportCorpus(project, { out, ...args });
    return out;
  };
  return {
    ...{ site, project, id, exported },
    run: (args = {}, run?) => crawl(workspace, id, { files: true, ...args }, run),
    rows: async () => jsonLines(fs.readFileSync(await exported('files.jsonl', { what: 'files' }), 'utf8')),
    count: (table) => project.sql(`SELECT count(*) FROM ${table}`).pluck().get(),
  };
}

const sha256 = (bytes) => hash('sha256', bytes);
const picture = (name) => ({ headers: { 'content-type': 'image/png' }, body: png(name) });

describe('saving', () => {
  test('lists each post’s files with their bytes or their problem, and asks for each once', async () => {
    const { site, run, rows, project, id, count } = await ready();
    const { files } = await run();
    const line = (at, name, type) => ({
      url: site.origin + at,
      name,
      type,
      size: FILES[at].body.length,
      sha256: sha256(FILES[at].body),
      problem: null,
    });
    expect(await rows()).toMatchObject([
      line('/pictures/bed.png', 'bed.png', 'image/png'),
      line('/gallery?thumb=7', 'gallery', 'image/png'),
      line('/gallery?full=7', 'gallery', 'image/png'),
      line('/pictures/plan.svg', 'plan.svg', 'image/svg+xml'),
      line('/attachment?id=1', 'Größe.pdf', 'application/pdf'),
      line('/attachment?id=2', 'notes.html', 'text/html'),
      { sha256: null, problem: `${site.origin}/attachment?id=3 gives a web page, not the file.` },
      line('/pictures/same-bed.png', 'same-bed.png', 'image/png'),
      { name: 'lost.png', sha256: null, problem: expect.stringContaining('HTTP 404') },
    ]);
    expect(avatarOf(project, id, 'Chiyo').sha256).toBe(sha256(png('/faces/Chiyo.png', 64, 64)));
    expect(site.requests).toEqual(expect.arrayContaining(Object.keys(FILES)));
    expect(site.requests.filter((at) => /cron|unused/.test(at))).toEqual([]);
    expect(new Set(site.requests).size).toBe(site.requests.length);
    expect(files).toMatchObject({ saved: 18, failed: 2, waiting: 0 });
    expect(count('file_contents')).toBe(17);

    site.requests.length = 0;
    await run({ mode: 'update', files: undefined });
    expect(site.requests.filter((at) => !/^\/(?:board\/1|thread\/\d+)?$/.test(at))).toEqual([]);

    expect(eraseFilesOfAuthor(project, id, 'Chiyo')).toBe(1);
    expect(count('file_contents')).toBe(16);
    eraseForum(project, id);
    expect(['files', 'file_contents', 'file_chunks', 'post_files', 'author_files', 'scanned_pages'].map(count)).toEqual(
      [0, 0, 0, 0, 0, 0],
    );
  });

  test('saves them later with no page, within the limits, and the rest once those are lifted', async () => {
    const other = await serve(() => picture('away'));
    const { site, run, project, id } = await ready({
      added: { 300: `<img src="${other.origin}/away.png"> <img src="/private/x.png">` },
      other: (at) => (at === '/robots.txt' ? 'User-agent: *\nDisallow: /private' : null),
    });
    await run({ files: false });
    site.requests.length = 0;
    await run({ maxFileMegabytes: 1, fileHosts: 'own' });
    expect(site.requests.filter((at) => /thread|board|theme|private/.test(at))).toEqual([]);
    expect(other.requests).toEqual([]);
    expect(
      Object.fromEntries(failedFiles(project, id).map(({ url, problem }) => [url.split('/').at(-1), problem])),
    ).toMatchObject({
      'attachment?id=1': expect.stringContaining('larger than 1 MB'),
      'away.png': expect.stringContaining('another site'),
      'x.png': expect.stringContaining('robots.txt forbids'),
    });
    expect((await run({ maxFileMegabytes: 2, fileHosts: 'all' })).files).toMatchObject({
      saved: 19,
      failed: 3,
      waiting: 0,
    });
  });

  test('a host that hangs holds up no other, and a pause in mid-file leaves no part of it', async () => {
    let hangs = true;
    const slow = await serve((at, _request, response) => {
      if (at === '/robots.txt' || !hangs) return at === '/robots.txt' ? null : picture(at);
      response.writeHead(200, { 'content-type': 'image/png' }).write(Buffer.alloc(700_000));
    });
    const many = Array.from({ length: 120 }, (_, at) => `<img src="${slow.origin}/${at}.png">`).join('');
    const { run, project, id, site, count } = await ready({ added: { 100: many } });
    const pause = new AbortController();
    const running = run({}, { signal: pause.signal }).catch((error) => error.name);
    const drafts = () => count('file_contents WHERE sha256 IS NULL');
    await expect
      .poll(() => savedFileAt(project, id, `${site.origin}/theme/paper.png`) && drafts(), { timeout: 10_000 })
      .toBeGreaterThan(0);
    pause.abort();
    expect(await running).toBe('AbortError');
    expect([drafts(), getForum(project, id).state]).toEqual([0, 'unfinished']);
    hangs = false;
    await run();
    expect(savedFileAt(project, id, `${slow.origin}/0.png`).sha256).toBe(sha256(png('/0.png')));
    expect(getForum(project, id).state).toBe('done');
  });

  test('a file that is cut short is fetched anew, and a host that never answers is given up', async () => {
    let tries = 0;
    const mute = await serve((at, request) => (at === '/robots.txt' ? null : void request.destroy()));
    const many = Array.from({ length: 40 }, (_, at) => `<img src="${mute.origin}/${at}.png">`).join('');
    const { run, project, id, site } = await ready(
      {
        added: { 100: `${many}<img src="/cut.png">` },
        other: (at, _request, response) => {
          if (at !== '/cut.png' || tries++ > 0) return at === '/cut.png' ? picture('cut') : null;
          response.writeHead(200, { 'content-length': 900_000 }).write(Buffer.alloc(600_000), () => response.destroy());
        },
      },
      { concurrency: 6 },
    );
    expect((await run()).files.failed).toBe(42);
    expect(new Set(mute.requests).size).toBeLessThan(20);
    expect(savedFileAt(project, id, `${site.origin}/cut.png`).sha256).toBe(sha256(png('cut')));
  });

  test.each([
    ['attachment; filename="a b.pdf"', 'a b.pdf'],
    ['attachment; filename=%E5%9B%BE.png', '图.png'],
    [`inline; filename="${Buffer.from('größe.txt').toString('latin1')}"`, 'größe.txt'],
    ['attachment; filename="gr\xf6\xdfe.txt"', 'größe.txt'],
    [';;=', 'photo.jpg'],
  ])('the name in %s', (header, name) => {
    const head = { url: 'https://cdn.example/1/photo.jpg', headers: { 'content-disposition': header }, servedAt: 0 };
    expect(nameOf(head, 'https://forum.example/get.php?id=1')).toBe(name);
  });
});

describe('exports', () => {
  function copyAt(folder) {
    const read = (file) => fs.readFileSync(path.join(folder, decodeURIComponent(file.replace(/^\.\.\/|#.*/g, ''))));
    const threads = fs.readdirSync(path.join(folder, 'threads')).map((name) => read(`threads/${name}`).toString());
    return {
      read,
      page: (file) => load(read(file)),
      withPost: (id) => load(threads.find((html) => html.includes(`number ${id}.`))),
    };
  }

  test('the HTML copy shows the files, runs none, and keeps links to the forum within itself', async () => {
    const { site, run, exported } = await ready();
    await run();
    const folder = await exported('copy', { format: 'html' });
    const { read, page, withPost } = copyAt(folder);
    const $ = withPost(100);
    expect(read($('img[alt="The bed"]').attr('src'))).toEqual(png('bed'));
    expect(read($('img[alt="The shed"]').parent().attr('href'))).toEqual(FILES['/gallery?full=7'].body);
    expect(read($('img.smiley').attr('src'))).toEqual(FILES['/smilies/grin.png'].body);
    expect(read($('#post-1 .avatar').attr('src'))).toEqual(png('/faces/Annabel.png', 64, 64));
    expect($('img[alt="The plan"]').attr('src')).toMatch(/^data:image\/svg\+xml;base64,/);
    expect($('a[download="notes.html"]').attr('href')).toMatch(/\.bin$/);
    expect(
      fs.readdirSync(path.join(folder, 'files'), { recursive: true }).filter((name) => /\.(?!png|pdf|bin)/.test(name)),
    ).toEqual([]);

    const link = (words) => withPost(201)(`a:contains("${words}")`).attr('href');
    const shownAt = (href) => page(href)(/#.*/.exec(href)?.[0] ?? '#post-1').text();
    expect(shownAt(link('that post'))).toContain('number 302.');
    expect(shownAt(link('that thread'))).toContain('number 400.');
    expect(shownAt(link('an answer'))).toContain('number 501.');
    expect(link('a lost post')).toBe(`${site.origin}/show?post=9999`);
    const member = page($('#post-1 header a').attr('href'));
    expect([member('h1').text(), shownAt(member('td a').attr('href'))]).toEqual([
      'Annabel',
      expect.stringContaining('number 100.'),
    ]);
    expect(page('about.html')('main').text()).toContain('48 posts in 12 threads, by 7 members');
    expect(read('redirects.csv').toString()).toContain(`${site.origin}/thread/4,${link('that thread').slice(3)}\n`);

    const narrow = copyAt(await exported('some', { format: 'html', search: { query: '"number 201"' } }));
    expect(narrow.withPost(201)('a:contains("that post")').attr('href')).toBe(`${site.origin}/show?post=302`);
    const masked = fs.readdirSync(await exported('masked', { format: 'html', pseudonymise: true }));
    expect(masked.filter((name) => /files|redirects/.test(name))).toEqual([]);
  });

  test('the copy of an Arabic forum reads from the right, but for its English posts', async () => {
    const arabic = 'هذه رسالة طويلة عن زراعة الطماطم في الحديقة خلال فصل الصيف';
    const out = scratchFile('copy');
    await exportCorpus(
      projectWith([{ posts: [arabic, `@ann ${arabic}`, 'I have grown them in the garden for many years.'] }]),
      { format: 'html', out },
    );
    const $ = copyAt(out).page('threads/t1.html');
    expect(
      $('html, .body')
        .toArray()
        .map(({ attribs }) => `${attribs.lang} ${attribs.dir}`),
    ).toEqual(['ar rtl', 'ar rtl', 'ar rtl', 'en ltr']);
  });

  test('a WACZ answers for pages, their styles and pictures, and links to posts', async () => {
    const { site, run, exported } = await ready();
    await run();
    const parts = new Map();
    const zip = await yauzl.openPromise(await exported('forum.wacz'));
    for await (const entry of zip.eachEntry())
      parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
    for (const { path: name, hash: stated } of JSON.parse(parts.get('datapackage.json')).resources)
      expect(stated).toBe(`sha256:${sha256(parts.get(name))}`);
    const lines = gunzipSync(parts.get('indexes/index.cdx.gz')).toString().trim().split('\n');
    expect(lines).toEqual(lines.toSorted());
    const answer = (at) => {
      const { offset, length } = JSON.parse(
        lines.find((line) => line.startsWith(`${surtOf(site.origin + at)} `)).replace(/^\S+ \S+/, ''),
      );
      return gunzipSync(parts.get('archive/data.warc.gz').subarray(+offset, +offset + +length)).toString('latin1');
    };
    for (const at of ['/theme/more.css', '/theme/paper.png', '/gallery?full=7', '/attachment?id=1'])
      expect(answer(at).endsWith(`\r\n\r\n${FILES[at].body.toString('latin1')}\r\n\r\n`), at).toBe(true);
    expect(answer('/show?post=302')).toContain(`302 Found\r\nlocation: ${site.origin}/thread/3#p302\r\n`);
    expect(answer('/show?post=9999')).toContain('404 Not Found');
    expect(answer('/attachment?id=2')).toContain('content-type: application/octet-stream');
  });

  test.each([
    ['https://www.Example.org/Forum/?t=5&f-x=1&f=2', 'org,example)/forum?f=2&f-x=1&t=5'],
    [`http://example.org:81/a%2Db/%C3%BC%20?sid=${'a'.repeat(32)}&p=1`, 'org,example:81)/a-b/%c3%bc%20?p=1'],
  ])('the index key of %s', (url, key) => expect(surtOf(url)).toBe(key));
});
