import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FEATURE_VERSION, FEATURES, pageFeatures } from '../../../electron/engine/classifier/features/features.ts';
import { builtInModel, classifyPage } from '../../../electron/engine/classifier/page-classifier.ts';
import {
  BUILT_IN_EXAMPLES_FILE,
  builtInExamples,
  trainPageModel,
} from '../../../electron/engine/classifier/training.ts';
import { boardHtml, MENU, pageOf, repeat, sentence, threadHtml } from '../../support/layouts.ts';

const product = (n) =>
  `<li><a href="/buy/${n}"><img src="${n}.jpg"></a><a href="/buy/${n}">Galvanised watering can, size ${n}</a><b>$${n}.99</b></li>`;
const member = (n) => `<tr><td><a href="/u/${n}">grower${n}</a></td><td>${n * 9}</td><td>2019-03-1${n % 9}</td></tr>`;

describe('the built-in model, on markup that it never saw', () => {
  test.each([
    ['a board', 'index', boardHtml(15)],
    ['a board of three threads', 'index', boardHtml(3)],
    ['a thread', 'thread', threadHtml(8)],
    ['a thread of one post', 'thread', threadHtml(1)],
    ['a sign-in form', 'other', `${MENU}<form><input name="name"><input type="password"></form>`],
    ['a help page', 'other', `${MENU}<h1>Rules</h1>${repeat(6, (n) => `<h2>Rule</h2><p>${sentence(n)}</p>`)}`],
    ['a shop', 'other', `${MENU}<ul>${repeat(20, product)}</ul>`],
    ['a list of members', 'other', `${MENU}<table>${repeat(20, member)}</table>`],
    ['an empty page', 'other', ''],
  ])('takes %s for %s', (_, type, html) => expect(classifyPage(pageOf(html, '/x/5')).type).toBe(type));

  test('gives its reasons in words, the strongest first', () => {
    const { reasons, confidence } = classifyPage(pageOf(threadHtml(8), '/x/5'));
    expect(confidence).toBeGreaterThan(0.9);
    expect(reasons.map(({ text }) => text)).toContain('Post numbers such as #2: high');
    expect(reasons).toEqual(reasons.toSorted((a, b) => b.weight - a.weight));
  });
});

test('a model of other features is refused', () => {
  const stale = { ...builtInModel(), featureVersion: FEATURE_VERSION - 1 };
  expect(() => classifyPage(pageOf(''), stale)).toThrow('Train it again');
});

test('posts run oldest first, and rows newest first', () => {
  const order = (html) => pageFeatures(pageOf(html))[FEATURES.findIndex(({ key }) => key === 'timeOrder')];
  expect([order(threadHtml(5)), order(boardHtml(5))]).toEqual([0.9, 0.1]);
});

test('the stored vectors are of these features, and give the stored model', async () => {
  const header = JSON.parse(fs.readFileSync(BUILT_IN_EXAMPLES_FILE, 'utf8').split('\n')[0]);
  expect(header).toMatchObject({ featureVersion: FEATURE_VERSION, features: FEATURES.map(({ key }) => key) });
  const trained = await trainPageModel(builtInExamples());
  for (const type of ['index', 'thread'])
    expect(trained[type].weights).toEqual(builtInModel()[type].weights.map((weight) => expect.closeTo(weight, 2)));
});
