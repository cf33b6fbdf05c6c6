import { expect, test } from 'vitest';
import { addressesIn } from '../../shared/address-list.ts';

test.each([
  ['lines', '\uFEFFa.example\r\n\r\n# later\r\nhttps://b.example/f\r\na.example', ['a.example', 'https://b.example/f']],
  [
    'one line',
    'https://a.example, https://b.example;https://c.example',
    ['https://a.example', 'https://b.example', 'https://c.example'],
  ],
  [
    'a spreadsheet',
    'Gardens\thttps://a.example/?t=1\t2019\nCoffee\t"https://b.example/"',
    ['https://a.example/?t=1', 'https://b.example/'],
  ],
  ['numbered lines', '1. https://a.example\n2. see https://b.example', ['https://a.example', 'https://b.example']],
  [
    'lines of two',
    'https://a.example https://b.example\nc.example',
    ['https://a.example', 'https://b.example', 'c.example'],
  ],
  ['commas in an address', 'https://a.example/topic,12.0.html?x=1;all', ['https://a.example/topic,12.0.html?x=1;all']],
  ['a line whose remark holds another', 'a.example (was https://b.example)', ['a.example']],
  ['an address inside another', 'a.example/go?to=https://b.example', ['a.example/go?to=https://b.example']],
])('addresses are found in %s', (_what, text, addresses) => {
  expect(addressesIn(text).map(({ address }) => address)).toEqual(addresses);
});

test('a pasted list has the limit of a file', () => {
  const list = (length) => Array.from({ length }, (_, n) => `f${n}.example`).join('\n');
  expect(addressesIn(list(1000))).toHaveLength(1000);
  expect(() => addressesIn(list(1001))).toThrow('the most is 1000');
});
