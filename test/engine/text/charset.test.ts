import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeHtml } from '../../../electron/engine/text/charset.ts';

const GERMAN = 'Schöne Grüße aus der Küche: „Brötchen“ für 2 €, das ist für mich nicht zu teuer und schmeckt.';
const RUSSIAN = 'Помидоры любят солнце и тёплую воду, поэтому я поливаю их только вечером, когда уже не так жарко.';
const CHINESE =
  '我们今年在阳台上种了很多西红柿，但是不知道为什么叶子都变黄了，请问大家有没有什么好的办法可以解决这个问题。';
const JAPANESE = '今年はベランダでトマトを育てていますが、葉が黄色くなってしまいました。どうすればいいでしょうか。';
const meta = (charset) => `<meta http-equiv="Content-Type" content="text/html; charset=${charset}">`;

test.each([
  ['the header over the page', RUSSIAN, 'koi8-r', 'text/html; charset="KOI8-R"', meta('windows-1251')],
  ['a bare label', RUSSIAN, 'windows-1251', 'cp1251', ''],
  ['Latin-1 as browsers read it', GERMAN, 'windows-1252', 'text/html; charset=iso-8859-1', ''],
  ['Spanish with signs that Latin-1 lacks', '“Mañana” – 5 €…', 'windows-1252', 'text/html; charset=windows-1252', ''],
  ['a label under which browsers show nothing', 'Plain words', 'utf-8', 'text/html; charset=iso-2022-kr', ''],
  ['GB2312 with the characters of its successors', `${CHINESE}镕😀`, 'gb18030', 'text/html', meta('gb2312')],
  ['Korean with its extension', '똠방각하 안녕하세요', 'cp949', 'text/html', '<meta charset=euc-kr>'],
  ['a late declaration', RUSSIAN, 'koi8-r', '', `<!-- ${meta('big5')} ${'x'.repeat(2000)} -->${meta('koi8-r')}`],
  ['UTF-8 that is labelled Latin-1', GERMAN, 'utf-8', 'text/html; charset=iso-8859-1', meta('iso-8859-1')],
  ['UTF-8 that declares UTF-16', GERMAN, 'utf-8', 'text/html', meta('utf-16')],
  ['the page over a wrong UTF-8 header', CHINESE, 'gbk', 'text/html; charset=utf-8', meta('gbk')],
  [
    'the page over a default Latin-1 header',
    RUSSIAN,
    'windows-1251',
    'text/html; charset=ISO-8859-1',
    meta('windows-1251'),
  ],
  ['Latin-1 that is labelled UTF-8', GERMAN, 'windows-1252', 'text/html; charset=utf-8', meta('utf-8')],
  ['Russian that is labelled Latin-1', RUSSIAN, 'windows-1251', 'text/html; charset=iso-8859-1', ''],
  ['Chinese that is labelled UTF-8', CHINESE, 'gbk', 'text/html; charset=utf-8', ''],
  ['unlabelled German', GERMAN, 'windows-1252', 'text/html', ''],
  ['unlabelled Russian', RUSSIAN, 'windows-1251', 'text/html', ''],
  ['unlabelled Chinese', CHINESE, 'gbk', 'text/html; charset=nonsense', ''],
  ['unlabelled Japanese', JAPANESE, 'shift_jis', undefined, ''],
])('reads %s', (_, text, encoding, contentType, head) => {
  const html = `<html><head>${head}</head><body><div class="post">${text}</div></body></html>`;
  expect(decodeHtml(iconv.encode(html, encoding), contentType).html).toBe(html);
});

test.each(['utf-8', 'utf-16le', 'utf-16be'])('a byte order mark for %s outweighs the header', (charset) => {
  const bytes = iconv.encode(GERMAN, charset, { addBOM: true });
  expect(decodeHtml(bytes, 'text/html; charset=gbk')).toEqual({ html: GERMAN, charset });
});

test('UTF-8 with a title cut mid-character stays UTF-8', () => {
  const bytes = Buffer.concat([Buffer.from(RUSSIAN), Buffer.from('ж').subarray(0, 1), Buffer.from('...')]);
  expect(decodeHtml(bytes, 'text/html').html).toBe(`${RUSSIAN}\ufffd...`);
});

test('any bytes under any label decode, and the charset that is named gives the same text again', async () => {
  const labels = fc.constantFrom(
    '',
    'utf-8',
    'utf-16',
    'big5',
    'euc-kr',
    'iso-2022-jp',
    'iso-2022-kr',
    'x-user-defined',
  );
  const property = fc.property(fc.uint8Array({ maxLength: 400, size: 'max' }), labels, (bytes, label) => {
    const { html, charset } = decodeHtml(bytes, label);
    expect(legacyHookDecode(bytes, charset)).toBe(html);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
