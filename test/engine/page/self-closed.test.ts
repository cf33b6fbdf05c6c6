import { expect, test } from 'vitest';
import { textOf } from '../../../electron/engine/page/dom.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';

test.each(['<noscript><iframe src="/counter"/></noscript>', '<TEXTAREA name="reply" />', '<iframe/></iframe>'])(
  'the page goes on after %s',
  (markup) => {
    const page = parsePage(`<p>Before</p>${markup}<p>After</p>`, 'https://forum.example/');
    expect(textOf(page.document)).toBe('Before After');
  },
);
