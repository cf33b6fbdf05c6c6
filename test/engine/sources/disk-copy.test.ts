import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import yazl from 'yazl';
import { DiskCopy } from '../../../electron/engine/sources/disk-copy.ts';
import { ORIGIN, record, warcOf } from '../../support/copies.ts';
import { scratchFile, scratchFolder } from '../../support/scratch.ts';

const pages = [1, 2, 3, 4].map((n) => ({
  path: `/t/${n}`,
  body: `<html><p>Page ${n} ${'of words '.repeat(n * 9)}</p>`,
}));

async function open(...paths) {
  const copy = await DiskCopy.open(paths);
  onTestFinished(() => copy.close());
  return copy;
}
const urlsIn = (copy) => [...copy.index.pages()].map(({ url }) => url.replace(ORIGIN, ''));
const htmlAt = async (copy, at) => (await copy.fetchPage(new URL(at, ORIGIN).href)).html;
async function bytesAt(copy, url, maxBytes = 2 ** 24) {
  const chunks = [];
  await copy.fetchFile(url, { maxBytes, open: () => (chunk) => chunks.push(chunk) });
  return Buffer.concat(chunks);
}
function zipOf(name, bytes, compress) {
  const zip = new yazl.ZipFile();
  zip.addBuffer(bytes, name, { compress });
  zip.end();
  return buffer(zip.outputStream);
}
function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

const large = randomBytes(3 * 2 ** 19);
const all = [{ path: '/big.bin', body: large, headers: { 'content-type': 'application/zip' } }, ...pages];
test.each([
  ['plain', () => Buffer.concat(all.map(record))],
  ['gzipped by record', () => warcOf(all)],
  ['gzipped as a whole', () => gzipSync(Buffer.concat(all.map(record)))],
  ['in a WACZ', () => zipOf('archive/a.warc.gz', warcOf(all), false)],
  ['deflated in a WACZ', () => zipOf('archive/a.warc', Buffer.concat(all.map(record)), true)],
])('a WARC that is %s gives its pages and files, whatever its name', async (_, make) => {
  const copy = await open(scratchFile('download', await make()));
  expect([urlsIn(copy), copy.problems]).toEqual([pages.map((page) => page.path), []]);
  expect(await copy.fetchPage(`${ORIGIN}/t/3`)).toMatchObject({ html: pages[2].body, servedAt: Date.UTC(2025, 0) });
  expect((await bytesAt(copy, `${ORIGIN}/big.bin`)).equals(large)).toBe(true);
  await expect(bytesAt(copy, `${ORIGIN}/big.bin`, 1000)).rejects.toMatchObject({ kind: 'too-large' });
});

test('encodings are undone, redirects stay in the copy, and a revisit finds its content in another file', async () => {
  const packed = gzipSync('<html>packed');
  const chunked = Buffer.concat([
    Buffer.from(`${packed.length.toString(16)}\r\n`),
    packed,
    Buffer.from('\r\n0\r\n\r\n'),
  ]);
  const headers = { 'Transfer-Encoding': 'chunked', 'Content-Encoding': 'gzip', 'Set-Cookie': 'a=b' };
  const later = [
    { path: '/again', body: pages[0].body, isRevisit: true },
    { path: '/lost', body: 'never stored', isRevisit: true },
    { path: '/packed', body: chunked, headers },
    { path: '/unpacked', body: '<html>as it was', headers },
    { path: '/moved', status: 301, headers: { Location: '/t/2' } },
    { path: '/away', status: 302, headers: { Location: 'http://other.example/' } },
    { path: '/part', body: '<html>ha', fields: { 'WARC-Truncated': 'length' } },
    { url: 'file:///notes.html', body: '<html>local' },
  ];
  const copy = await open(scratchFile('b.warc.gz', warcOf(later)), scratchFile('a.warc.gz', warcOf(pages)));
  expect(await Promise.all(['/again', '/packed', '/unpacked', '/moved'].map((at) => htmlAt(copy, at)))).toEqual([
    pages[0].body,
    '<html>packed',
    '<html>as it was',
    pages[1].body,
  ]);
  expect((await copy.fetchPage(`${ORIGIN}/packed`)).headers).toEqual({ 'content-type': 'text/html' });
  for (const at of ['/lost', '/away', '/part', 'file:///notes.html'])
    await expect(htmlAt(copy, at)).rejects.toMatchObject({ status: 404 });
  expect(copy.problems).toEqual(['1 revisit record points to content that is in none of the files given.']);
});

test('a damaged file gives the records around the damage, and says where it is', async () => {
  const [bytes, second] = [warcOf(pages), warcOf(pages.slice(0, 1)).length];
  const copy = await open(scratchFile('a.warc.gz', bytes.fill(7, second + 60, second + 70).subarray(0, -30)));
  expect(urlsIn(copy)).toEqual(['/t/1', '/t/3']);
  expect(copy.problems).toEqual([expect.stringMatching(`^a.warc.gz is damaged at byte ${second} .*cut short`)]);
});

test('a WACZ that has lost its end gives what it holds', async () => {
  const copy = await open(
    scratchFile('a.wacz', (await zipOf('archive/a.warc.gz', warcOf(pages), false)).subarray(0, -200)),
  );
  expect(urlsIn(copy)).toEqual(['/t/1', '/t/2', '/t/3']);
  expect(copy.problems[0]).toContain('cut short or damaged');
});

test('wherever a gzipped file is cut or a byte of it is changed, each page that it gives is right', async () => {
  const [whole, file] = [warcOf(pages), scratchFile('a.warc.gz')];
  const second = warcOf(pages.slice(0, 1)).length;
  const check = async (at, isCut) => {
    fs.writeFileSync(file, isCut ? whole.subarray(0, at) : Buffer.from(whole).fill(whole[at] ^ 0x55, at, at + 1));
    const copy = await open(file);
    for (const url of urlsIn(copy)) expect(await htmlAt(copy, url)).toBe(pages.find((page) => page.path === url).body);
    expect(urlsIn(copy).length).toBeGreaterThanOrEqual(isCut ? 1 : 3);
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: second, max: whole.length - 1 }), fc.boolean(), check), {
    seed: 1,
    numRuns: 80,
  });
});

test('what is no copy is refused with the reason', async () => {
  await expect(open(scratchFile('notes.txt', 'hello'))).rejects.toThrow('holds no WARC record');
  await expect(open(scratchFile('missing.warc'))).rejects.toThrow('There is no file or folder');
});

test('wget’s names and links get their original addresses back, from any folder of the mirror', async () => {
  const folder = folderOf({
    'forum.example/bb/index.html': '<html><a href="https://forum.example/bb/faq">FAQ</a>',
    'forum.example/bb/view.php@t=1&start=5.html':
      '<html><a href="topic/bee%20hives.html#p2">a</a><img src="../a.png"><a href="view.php?t=9">b</a> href="../a.png"',
    'forum.example/bb/topic/bee hives.html':
      '<html><meta property="og:url" content="https://forum.example/bb/topic/bee%20hives">',
    'forum.example/a.png': 'picture',
  });
  const site = 'https://forum.example';
  const copy = await open(folder);
  const urls = ['/bb/', '/bb/topic/bee%20hives', '/bb/view.php?t=1&start=5'].map((at) => site + at);
  expect(urlsIn(copy)).toEqual(urls);
  expect(await htmlAt(copy, urls[2])).toBe(
    `<html><a href="${urls[1]}#p2">a</a><img src="${site}/a.png"><a href="view.php?t=9">b</a> href="../a.png"`,
  );
  expect(String(await bytesAt(copy, `${site}/a.png`))).toBe('picture');
  expect(urlsIn(await open(path.join(folder, 'forum.example', 'bb')))).toEqual(urls);
});

test('HTTrack’s notes and log give the addresses and times', async () => {
  const note = (at) =>
    `<html><!-- Mirrored from forum.example${at} by HTTrack Website Copier/3.x [XR&CO'2014], Fri, 25 Dec 2015 00:39:31 GMT -->`;
  const copy = await open(
    folderOf({
      'forum.example/view1a2b.html': `${note('/view.php?t=1')}<a href="view3c4d.html?t=2"></a><a href="view5e6f.html?t=3"></a><img src="file77aa.jpg?id=4">`,
      'forum.example/view3c4d.html': note('/view.php?t=2'),
      'forum.example/file77aa.jpg': 'photo',
      'hts-cache/new.txt': `00:39:31\t5/5\t---M--\t200\tadded ('OK')\timage/jpeg\t\t${ORIGIN}/file.php?id=4\t/old/forum.example/file77aa.jpg\t(from x)\r\n`,
    }),
  );
  const page = await copy.fetchPage(`${ORIGIN}/view.php?t=1`);
  expect(page.servedAt).toBe(Date.UTC(2015, 11, 25, 0, 39, 31));
  expect(page.html.match(/http:[^"]*/g)).toEqual(
    ['/view.php?t=2', '/view.php?t=3', '/file.php?id=4'].map((at) => ORIGIN + at),
  );
  expect(String(await bytesAt(copy, `${ORIGIN}/file.php?id=4`))).toBe('photo');
});

test.skipIf(process.platform === 'win32')('no link, address or symbolic link leads out of a folder', async () => {
  const folder = folderOf({
    'beside/note.html': '<html>outside',
    'copy/forum.example/index.html': '<html><a href="../../beside/note.html">',
  });
  fs.symlinkSync(path.join(folder, 'beside/note.html'), path.join(folder, 'copy/forum.example/file.html'));
  fs.symlinkSync(path.join(folder, 'beside'), path.join(folder, 'copy/forum.example/folder'));
  const copy = await open(path.join(folder, 'copy'));
  expect(urlsIn(copy)).toEqual(['/']);
  for (const at of ['/file.html', '/folder/note.html', '/..%2F..%2Fbeside/note.html', '/../../beside/note.html'])
    await expect(bytesAt(copy, ORIGIN + at)).rejects.toMatchObject({ status: 404 });
});
