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
    'Gardens\thttps://a.example/?t=1\t2019\n"https://b.example/"',
    ['https://a.example/?t=1', 'https://b.example/'],
  ],
  ['commas in an address', 'https://a.example/topic,12.0.html?x=1;all', ['https://a.example/topic,12.0.html?x=1;all']],
  ['an address inside another', 'a.example/go?to=https://b.example', ['a.example/go?to=https://b.example']],
])('addresses are found in %s', (_what, text, addresses) => {
  expect(addressesIn(text)).toEqual(addresses);
});
