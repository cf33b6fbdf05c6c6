import { expect, test } from 'vitest';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { editTimeOf } from '../../../../electron/engine/page/posts/read/edit-notes.ts';
import { timeOf } from '../../../../electron/engine/page/posts/read/time-value.ts';
import { context } from './sample-pages.ts';

const recordOf = (html) =>
  parsePage(`<main>${html}</main>`, 'https://pots.example/').elements.find(({ name }) => name === 'main');
const EDITED = '2020-05-04T11:07:00Z';

test.each([
  '<span title="Last edit: 4 May 2020, 11:07 by Ann">3 May 2020, 10:00</span>',
  '<span title="Breytt 4 May 2020, 11:07">3 May 2020, 10:00</span>',
  '<span data-updated="1588590420">3 May 2020, 10:00</span>',
])("an edit's time is not the post's in %s", (html) => {
  expect(timeOf(recordOf(html), context).iso).toBe('2020-05-03T10:00:00Z');
});

test.each([
  ['<span title="Last edit: 4 May 2020, 11:07 by Ann">3 May 2020, 10:00</span>', EDITED],
  ['<b>3 May 2020</b><div>Last edited by <a href="/u/1">Ann</a> on 4 May 2020, 11:07; edited 2 times.</div>', EDITED],
  ['<div><b>Zuletzt bearbeitet:</b> <time datetime="2020-05-04T11:07Z">4. Mai</time></div>', EDITED],
  ['<div>edited <span title="2020-05-04 11:07:00Z">4 years ago</span></div>', EDITED],
  ['<meta itemprop="dateModified" content="2020-05-04T11:07Z">', EDITED],
  [
    '<meta itemprop="datePublished" content="2020-05-04T11:07Z"><meta itemprop="dateModified" content="2020-05-04T11:07Z">',
    undefined,
  ],
  ['<blockquote><i>Last edited by Bo on 4 May 2020, 11:07</i></blockquote>', undefined],
  ['<p>Last edited on 4 May 2020, the manual is wrong.</p><i>Edit: 4 May 2020, it works now</i>', undefined],
])('the edit time in %s is %s', (html, iso) => {
  expect(editTimeOf(recordOf(html), context)?.iso).toBe(iso);
});
