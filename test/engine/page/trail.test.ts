import { expect, test } from 'vitest';
import { textOf } from '../../../electron/engine/page/dom.ts';
import { trailOf } from '../../../electron/engine/page/trail.ts';
import { pageOf } from '../../support/layouts.ts';

test.each([
  ['<ol class="breadcrumbs"><li><a href="/">Home</a><li><a href="/b">Pots</a></ol>', ['Home', 'Pots']],
  ['<p><a href="/">Home</a> › <b><a href="/b">Pots</a></b></p>', ['Home', 'Pots']],
  ['<ul><li>» <a href="/a">Glazes</a><li>» <a href="/b">Pots</a></ul>', []],
])('the trail of %s', (html, steps) => {
  expect([...trailOf(pageOf(html))].map(textOf)).toEqual(steps);
});
