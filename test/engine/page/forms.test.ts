import fs from 'node:fs';
import { expect, test } from 'vitest';
import { classifyForms, FORM_MODEL_FILE } from '../../../electron/engine/classifier/form-classifier.ts';
import { formFeatures } from '../../../electron/engine/classifier/form-features.ts';
import { findForms } from '../../../electron/engine/page/forms.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';

const pageOf = (html) => parsePage(html, 'https://example.org/a/page');

test('a form is catalogued with its action, method and labelled fields', () => {
  const html = `<form action="find#top" method="POST" id="f"><label for="t">Title</label><input id="t" name="title">
    <label>Kind <select name="kind"><optgroup><option>Map<option>Atlas</optgroup></select></label><button>Go</button></form>
    <input form="f" name="year" type="NUMBER" placeholder="Year">`;
  expect(classifyForms(pageOf(html))).toMatchObject([
    {
      action: 'https://example.org/a/find',
      method: 'post',
      fields: [
        { name: 'title', type: 'text', label: 'Title' },
        { name: 'kind', type: 'select', label: 'Kind', options: ['Map', 'Atlas'] },
        { name: 'year', type: 'number', label: 'Year' },
      ],
    },
  ]);
});

test('a form opened between the rows of a table keeps its fields, and a script is no action', () => {
  const html =
    '<table><form action="javascript:go()"><tr><td><input name="q"></td></tr></form></table><input name="x">';
  expect(classifyForms(pageOf(html))).toMatchObject([
    { action: 'https://example.org/a/page', fields: [{ name: 'q' }] },
  ]);
});

test.each([
  [true, '<form><input name="q"><button><i class="icon-search"></i></button></form>'],
  [
    true,
    '<form action="/katalog" method="post"><input name="begriff" placeholder="Suchbegriff"><button>Suchen</button></form>',
  ],
  [true, '<form><input name="wd"><input type="submit" value="搜索"></form>'],
  [false, '<form method="post"><input name="user"><input type="password" name="p"><button>Log in</button></form>'],
  [false, '<form action="/research/news"><input name="email" placeholder="E-mail"><button>Subscribe</button></form>'],
  [false, '<form><select name="lang"><option>English</select></form>'],
])('searchable is %s for %s', (searchable, html) => {
  expect(classifyForms(pageOf(html))).toMatchObject([{ searchable }]);
});

test('the built-in model has a weight for each feature', () => {
  const model = JSON.parse(fs.readFileSync(FORM_MODEL_FILE, 'utf8'));
  expect(model.features).toEqual(Object.keys(formFeatures(findForms(pageOf('<form></form>'))[0])));
  expect(model.weights).toHaveLength(model.features.length);
});
