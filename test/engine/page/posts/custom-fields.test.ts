import { expect, test } from 'vitest';
import { withLearnedTemplate } from '../../../../electron/engine/forum/recipe/corrections.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { teachCustomField, withoutCustomField } from '../../../../electron/engine/page/posts/custom/teach.ts';
import { readByTemplate } from '../../../../electron/engine/page/posts/read/thread.ts';
import { select } from '../../../../electron/engine/page/select.ts';
import { PLAIN_RULES, plainTemplate } from '../../../support/plain-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';

const recipe = recipeOf(PLAIN_RULES, { template: plainTemplate({ id: [] }) });
const context = { dates: recipe.dates, servedAt: Date.UTC(2025, 0, 1) };

const TAUGHT_ON = [
  { Joined: 'May 2020', Location: 'Oslo', Posts: '12' },
  { Joined: 'June 2021', Posts: '3' },
  { Joined: 'May 2019', Location: 'Graz', Posts: '7' },
];
const READ_ON = [
  { Location: 'São Paulo, SP', Posts: '1' },
  { Joined: 'May 2020', Location: '', Posts: '9' },
  { Age: '40', Joined: 'May 2018', Posts: '5', Location: 'Kyoto' },
  {},
];

const byline = (at) => `<b class="who">member${at}</b> <i class="when">2024-03-1${at} 10:00</i>`;
const words = (at) => `<div class="words">Post ${at}.<p>Location: my shed</p></div>`;
const boxed = (details, at) => `<div class="post"><div class="user">${byline(at)}${details}</div>${words(at)}</div>`;
const each =
  (line, wrap = (lines) => lines) =>
  (member) =>
    wrap(
      Object.entries(member)
        .map(([label, value]) => line(label, value))
        .join(''),
    );

function pageOf(members, details, frame = boxed) {
  const posts = members.map((member, at) => frame(details(member), at)).join('');
  const side = `<div class="side"><div class="user">${details({ Location: 'Head office' })}</div></div>`;
  return parsePage(
    `<h1>A thread</h1><div class="posts"><table>${posts}</table></div>${side}`,
    'http://example.org/thread/1',
  );
}

const teach = (page, clicked, name = 'Town', template = recipe.template) =>
  teachCustomField(template, page, { name, clicked }, context);
const holding = (page, text) => page.elements.find(({ children }) => children.some(({ data }) => data?.includes(text)));
const valuesOf = (page, template, name = 'Town') =>
  readByTemplate(page, template, context).posts.map(({ custom }) => custom[name]);

const paragraphs = each((label, value) => `<p><strong>${label}:</strong> ${value}</p>`);

test.each([
  ['labelled paragraphs', paragraphs],
  [
    'a list of terms',
    each(
      (label, value) => `<dt>${label}</dt><dd>${value}</dd>`,
      (lines) => `<dl>${lines}</dl>`,
    ),
  ],
  ['spans on one line', each((label, value) => `<span>${label}: <a href="/s">${value}</a></span>`)],
  ['a colon outside the label', each((label, value) => `<div><em>${label}</em>: <span>${value}</span></div>`)],
  ['labels with no colon', each((label, value) => `<p><em>${label}</em><span>${value}</span></p>`)],
  ['icons for labels', each((label, value) => `<dl><dt><i title="${label}"></i></dt><dd>${value}</dd></dl>`)],
  [
    'classes and no labels',
    each((label, value) => `<div class="is${label.length} ${label.toLowerCase()}">${value}</div>`),
  ],
  [
    'rows that share one table',
    paragraphs,
    (details, at) => `<tr><td>${byline(at)}</td><td>${details}</td></tr><tr><td>${words(at)}</td></tr>`,
  ],
  [
    'details under the text',
    paragraphs,
    (details, at) => `<tr><td>${byline(at)}${words(at)}</td></tr><tr><td>${details}</td></tr>`,
  ],
])('a value is found wherever it moves, and only in its own post: %s', (_, details, frame) => {
  const page = pageOf(TAUGHT_ON, details, frame);
  const template = teach(page, holding(page, 'Oslo'));
  expect(valuesOf(page, template)).toEqual(['Oslo', undefined, 'Graz']);
  expect(valuesOf(pageOf(READ_ON, details, frame), template)).toEqual(['São Paulo, SP', undefined, 'Kyoto', undefined]);
});

test.each(['<br>', ' | '])("among bare lines parted by %s, the field's name picks the label", (separator) => {
  const details = each(
    (label, value) => `${label}: ${value}${separator}`,
    (lines) => `<small>${lines}</small>`,
  );
  const page = pageOf(TAUGHT_ON, details);
  expect(() => teach(page, holding(page, 'Oslo'))).toThrow('“Joined”, “Location”, “Posts”');
  const template = teach(page, holding(page, 'Oslo'), 'location');
  expect(valuesOf(pageOf(READ_ON, details), template, 'location')).toEqual([
    'São Paulo, SP',
    undefined,
    'Kyoto',
    undefined,
  ]);
});

test('a flag gives its name', () => {
  const page = pageOf(TAUGHT_ON, ({ Location }) =>
    Location ? `<img class="flag" src="f.png" alt="${Location}">` : '',
  );
  expect(valuesOf(page, teach(page, select(page, '.flag')[0].element))).toEqual(['Oslo', undefined, 'Graz']);
});

test('a field is corrected under its name, outlives relearning, and can be removed', () => {
  const page = pageOf(TAUGHT_ON, paragraphs);
  expect(() => teach(page, holding(page, 'Head office'))).toThrow('lies in no post');
  const template = teach(page, holding(page, 'Oslo'), 'TOWN', teach(page, holding(page, 'May 2020')));
  expect(template.custom).toMatchObject([{ name: 'Town', label: 'Location' }]);
  const relearned = withLearnedTemplate({ ...recipe, template }, { template: recipe.template, dates: recipe.dates });
  expect(relearned.template.custom).toEqual(template.custom);
  expect(withoutCustomField(template, 'Town')).toEqual(recipe.template);
});
