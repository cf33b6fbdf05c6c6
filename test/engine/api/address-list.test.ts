import { expect, test } from 'vitest';
import { readUrlList } from '../../../electron/engine/api/address-list.ts';
import { parseTypedUrl } from '../../../electron/engine/url/url.ts';
import { addressesIn } from '../../../shared/address-list.ts';
import { scratchFile } from '../../support/scratch.ts';

const A = 'https://a.example/forum/index.php';
const B = 'https://b.example/';
const WITH_SIGNS = 'https://c.example/topic,12.0.html?x=1;all';

const read = (text) => readUrlList(scratchFile('forums.csv', text)).map(parseTypedUrl);

const paste = (text) => addressesIn(text).map(({ address }) => parseTypedUrl(address));

test.each([
  ['lines with remarks', `\ufeff# mine\r\n${A}  # large\r\n\r\n b.example \r\n${A}\r\n`],
  ['lines that end in commas', `"${A}",\n"${B}"\n`],
  ['further columns after commas', `${A},Gardens,2019\n${B},Coffee,2020\n`],
  ['further columns after semicolons', `URL;Size\n${A};1,5\n${B};2,5\n`],
  ['a title above the headings', `Forums to read,\n,\nAddress,Note\n${A},"large,\nand old"\n${B},\n,\n`],
  ['a title above plain lines', `Forums to read\n\n${A}\n${B}\n`],
  ['a later column', `Name\tScore\tHome\nGardens.org\t3.5\t${A}\nCoffee\t4.5\t${B}\nTo find\t\t\n`],
  ['one line', `${A}, ${B}\n`],
  ['a name before the first', `Garden Talk ${A}\n${B}\n`],
  ['a numbered list', `1. ${A}\n2) b.example\n`],
  ['rows that begin with a rank', `name,url\n#1 Garden Forum,${A}\nBikes,${B}\n`],
  ['a column with no scheme', 'score,site\n3.5,a.example/forum/index.php\n4.5,b.example\n'],
])('a list is read from %s', (_what, text) => {
  expect([...new Set(read(text))]).toEqual([A, B]);
  expect(paste(text)).toEqual([A, B]);
});

test.each([
  ['in a plain list', `${WITH_SIGNS}\n${B}\n`],
  ['in quotes', `url,name\n"${WITH_SIGNS}",Bikes\n${B},Coffee\n`],
])('an address keeps its commas and semicolons %s', (_where, text) => {
  expect(read(text)).toEqual([WITH_SIGNS, B]);
});

test.each([
  ['a comma that may part columns', `${A},Gardens\n`, /may end the address or belong to it/],
  ['a line that is no address', `${A}\n\nlater\n`, /Line 3 of .*"later" is not a web address/],
  ['a mistyped first address', `htps://a.example\n${B}\n`, /Line 1 of/],
  ['an open quote', `"${A}\n${B}\n`, /Cannot read the list .*Quote/],
  ['headings alone', 'url,name\n', /holds no URL/],
  ['too many forums', Array.from({ length: 1001 }, (_, n) => `f${n}.example`).join('\n'), /the most is 1000/],
])('a list is refused for %s', (_what, text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a repeated address, and one inside a listed address, are no remarks', () => {
  const warnings = [];
  const archived = 'web.archive.example/web/2020/http://old.example/';
  const file = scratchFile('forums.txt', `${A}\n${archived}\n${A}\n${B} like ${A}\n`);
  expect(readUrlList(file, (text) => warnings.push(text))).toEqual([A, archived, B]);
  expect(warnings).toEqual([]);
});

test('an address that is passed over is named by its line, unless it was commented out', () => {
  const warnings = [];
  const file = scratchFile('forums.txt', `# ${WITH_SIGNS}\n${A}\n${B} or perhaps https://d.example/\n`);
  expect(readUrlList(file, (text) => warnings.push(text))).toEqual([A, B]);
  expect(warnings).toEqual([expect.stringMatching(/^An address on line 3 of .* a remark\. /)]);
});
