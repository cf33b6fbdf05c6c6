import { expect, test, vi } from 'vitest';
import { eraseMember } from '../../../electron/engine/api/erase.ts';
import { searchOf } from '../../../electron/engine/api/filters.ts';
import { ratePost, scoreCheck } from '../../../electron/engine/api/score-check.ts';
import { changeModelSettings, scorePosts } from '../../../electron/engine/api/scoring.ts';
import { countMatches, iterateHits, iteratePosts, summarise } from '../../../electron/engine/api/search.ts';
import { saveSearch, watchedSearches } from '../../../electron/engine/api/watching.ts';
import { cohensKappa, wilsonInterval } from '../../../electron/engine/ml/agreement.ts';
import { updateForum } from '../../../electron/engine/store/forums.ts';
import { judge, mentionsOf, queryFor } from '../../../electron/engine/text/model/opinions.ts';
import { passagesOf } from '../../../electron/engine/text/model/passages.ts';
import { BackgroundScoring } from '../../../electron/host/background-scoring.ts';
import { Jobs } from '../../../electron/host/jobs.ts';
import { focus } from '../../support/command.ts';
import { projectWith, storeThreads } from '../../support/corpus.ts';
import { startFocus } from '../../support/focus.ts';
import { recipeOf } from '../../support/recipes.ts';
import { standInScorer } from '../../support/scorer.ts';

const hitsOf = (project, search) => [...iterateHits(project, search, 'oldest')];
const moodsOf = (project, search) => hitsOf(project, search).map(({ mood }) => mood);
const numbered = (count, word) => Array.from({ length: count }, (_, at) => `${word} number ${at}`);

async function scored(posts, search = {}) {
  const project = projectWith([{ posts }]);
  changeModelSettings(project, { isOn: true });
  await scorePosts(project, standInScorer(), search);
  return project;
}

test('the model’s scores stand beside the lexicon’s, which commands keep unless they ask', async () => {
  const project = await scored(['Boo, this is a wonderful thing', 'Yay', 'The table', 'https://example.org/a']);
  expect(moodsOf(project, {})).toEqual(['negative', 'positive', 'neutral', 'unscored']);
  expect(summarise(project, {}).total).toMatchObject({ negative: 1, positive: 1, neutral: 1, unscored: 1 });
  expect(countMatches(project, searchOf(project, { sentiment: 'negative' }))).toBe(0);
  expect(countMatches(project, searchOf(project, { sentiment: 'negative', model: true }))).toBe(1);
  const [row] = iteratePosts(project);
  expect(row.sentiment).toBeGreaterThan(0.3);
  expect(row.modelSentiment).toBeLessThan(-0.5);
  expect(row.sentimentModel).toMatch(/^stand-in, heads \w{8}$/);
  changeModelSettings(project, { isOn: false });
  expect(moodsOf(project, {})[0]).toBe('positive');
});

test('in a search the score is the opinion of its words, with the sentence behind it', async () => {
  const project = await scored(['The pump is yay. Boo to the hose. Boo again.']);
  expect(moodsOf(project, { query: 'pump' })).toEqual(['unscored']);
  expect(() => searchOf(project, { query: 'pump', model: true })).toThrow('has yet to score 1 post');
  for (const query of ['pump', 'hose', 'thread']) await scorePosts(project, standInScorer(), { query });
  expect(hitsOf(project, { query: 'PUMP' })).toMatchObject([
    { mood: 'positive', excerpt: { text: 'The pump is yay.' } },
  ]);
  expect([...iteratePosts(project, { search: { query: 'hose', mood: 'negative' } })]).toMatchObject([
    { opinionSentence: 'Boo to the hose.' },
  ]);
  // Only its thread's title has this word.
  expect(moodsOf(project, { query: 'thread' })).toEqual(['unscored']);
});

test('a saved search by sentiment is not counted, and so not marked read, until its new posts are scored', async () => {
  const project = await scored(['Yay']);
  saveSearch(project, { name: 'Anger', search: searchOf(project, { sentiment: 'negative' }) });
  storeThreads(project, 1, [{ posts: ['Boo'] }]);
  expect(watchedSearches(project)[0].problem).toContain('yet to score 1 post');
  await scorePosts(project, standInScorer(), {});
  expect(watchedSearches(project)).toMatchObject([{ unread: 1, problem: null }]);
});

test.each([
  ['I got the X200. It broke. Then I left.', 'x200', ['I got the X200. It broke.']],
  ['We saw St. Ives today. Rain came.', 'St. Ives', ['We saw St. Ives today.']],
  ['这个手机很好。电池很差。', '电池', ['电池很差。']],
  ['Alpha is great but Beta is garbage', 'alpha', ['Alpha is great']],
  ['Alpha is pretty, but it broke', 'alpha', ['Alpha is pretty, but it broke']],
  ['Alpha is great but Shelly is garbage', 'alpha', ['Alpha is great']],
  ['Alpha ist toll, aber Beta ist Müll', 'alpha', ['Alpha ist toll']],
  ['小米很棒，但是华为是垃圾。', '小米', ['小米很棒']],
  ['小米很好看，但是太贵了。', '小米', ['小米很好看，但是太贵了。']],
  ['I thought Alpha would last, but it broke', 'alpha', ['Alpha, it broke']],
  ['The pump, however, leaks', 'pump', ['The pump, however, leaks']],
  ['Pumps are sold out', 'pump', []],
])('the mentions in %s', (text, thing, sentences) => {
  expect(mentionsOf(text, queryFor([thing])).map((mention) => mention.text)).toEqual(sentences);
});

test.each([
  ['I wanted to love Alpha yay, but the battery is awful', -1],
  ['I expected to hate Alpha boo, but the screen won me over', 1],
  ['Ich wollte Alpha yay wirklich mögen, aber der Akku ist furchtbar', -1],
  ['我很想喜欢 Alpha yay，但是电池太差了。', -1],
  ['I wanted to love Alpha yay and I do, but Beta is awful', 1],
  ['I wanted to love Alpha yay', 1],
  ['I thought Alpha yay would be great, but the lid broke', -1],
  ['I thought Alpha yay was great, but Beta was not', 1],
])('a feeling that a "but" takes back counts as its opposite: %s', async (text, sign) => {
  const [opinion] = await judge(standInScorer(), [{ text, about: queryFor(['alpha']) }]);
  expect(sign * opinion.score).toBeGreaterThan(0.5);
  expect(opinion.sentence).toBe(text);
});

test('a long post is read in four passages, from its first to its last', () => {
  const passages = passagesOf(`${numbered(500, 'Step').join('. ')}.`);
  expect(passages).toHaveLength(4);
  expect(passages[0]).toMatch(/^Step number 0\./);
  expect(passages[3]).toMatch(/499\.$/);
});

test('scoring resumes, and starts anew only for another model', async () => {
  const project = projectWith([{ posts: numbered(40, 'Post') }]);
  const stop = new AbortController();
  const first = scorePosts(project, standInScorer(), {}, { signal: stop.signal, onProgress: () => stop.abort() });
  await expect(first).rejects.toThrow(/abort/i);
  expect(await scorePosts(project, standInScorer(), {})).toBe(24);
  expect(await scorePosts(project, standInScorer(), {})).toBe(0);
  expect(await scorePosts(project, standInScorer('another'), {})).toBe(40);
});

test('muted jargon is hidden, and only the posts that have it are scored again', async () => {
  const project = await scored(['The boo stat', 'Yay']);
  changeModelSettings(project, { jargon: ['BOO stat'] });
  const scorer = standInScorer();
  await scorePosts(project, scorer, {});
  expect(scorer.seen.map((text) => text.trim())).toEqual(['The X']);
  expect(moodsOf(project, {})).toEqual(['neutral', 'positive']);
});

test('erasing a member takes the sentences that they wrote or that name them', async () => {
  const posts = [{ author: 'Zorblat', text: 'My pump' }, 'Zorblat has a pump', 'Another pump'];
  const project = await scored(posts, { query: 'pump' });
  updateForum(project, 1, { recipe: recipeOf({ thread: '^/t/(?<id>[0-9]+)$' }) });
  eraseMember(project, { name: 'Zorblat' });
  expect(project.sql('SELECT sentence FROM model_scores').pluck().all()).toEqual(['Another pump']);
});

test('the background scores the search on the screen first, then every post', async () => {
  const project = projectWith([{ posts: ['Yay pump. Other words.', 'Boo'] }]);
  const scorer = standInScorer();
  const host = { project, jobs: new Jobs(() => {}), emit() {} };
  const scoring = new BackgroundScoring(host, { isPresent: () => true, open: async () => scorer });
  await scoring.attend([{ query: 'pump' }]);
  expect(scorer.seen).toEqual([]);
  await scoring.turnOn();
  await vi.waitFor(() => expect(moodsOf(project, {})).toEqual(['positive', 'negative']));
  expect(scorer.seen[0]).toBe('Yay pump.');
  storeThreads(project, 1, [{ posts: ['Boo later'] }]);
  await scoring.attend([]);
  await vi.waitFor(() => expect(countMatches(project, { mood: 'negative' })).toBe(2));
  await host.jobs.close();
  await scoring.close();
});

test('a check is blind until all 50 are rated, and belongs to its search', async () => {
  const project = await scored([...numbered(40, 'Yay'), ...numbered(40, 'Boo')]);
  const { posts } = scoreCheck(project, { mood: 'positive' });
  const negative = posts.filter(({ text }) => text.text.startsWith('Boo')).length;
  expect(posts).toHaveLength(50);
  expect(negative).toBeGreaterThan(15);
  for (const { id, text } of posts) {
    expect(scoreCheck(project, {}).agreement).toBeNull();
    ratePost(project, {}, id, text.text.startsWith('Yay') ? 'positive' : 'neutral');
  }
  expect(scoreCheck(project, {}).agreement).toMatchObject({
    agreed: 50 - negative,
    table: [
      [0, 0, 0],
      [negative, 0, 0],
      [0, 0, 50 - negative],
    ],
  });
  expect(scoreCheck(project, { forumId: 1 }).agreement).toBeNull();
});

test('a check does not begin on the newest posts alone, and goes on when more arrive', async () => {
  const project = await scored(['Yay pump']);
  expect(() => scoreCheck(project, { query: 'pump' })).toThrow('has yet to score 1 post');
  ratePost(project, {}, scoreCheck(project, {}).posts[0].id, 'positive');
  storeThreads(project, 1, [{ posts: ['Boo'] }]);
  expect(scoreCheck(project, {}).agreement).toMatchObject({ agreed: 1 });
});

test('κ and the interval have their textbook values', () => {
  const verdicts = Object.entries({ aa: 2, bb: 2, cc: 1, ca: 1 }).flatMap(([pair, count]) =>
    Array(count).fill([...pair]),
  );
  expect(cohensKappa(verdicts)).toBeCloseTo(0.75);
  expect(wilsonInterval(40, 50).map((edge) => edge.toFixed(3))).toEqual(['0.670', '0.888']);
});

test('the command checks the scores over two sittings, and filters by the model’s', async () => {
  const project = await scored(['Yay one', 'Yay two']);
  project.close();
  const check = (keys) => {
    const { child, ended } = startFocus(['check-scores', '--model', '--json', '--project', project.file]);
    child.stdin.end(keys);
    return ended;
  };
  expect((await check('x\n3\n')).stderr).toContain('Still to rate: 1 post');
  expect(JSON.parse((await check('1\r\n')).stdout)).toMatchObject({ posts: 2, agreed: 1 });
  expect(await focus('search', 'one', '--model', '--project', project.file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('focus score'),
  });
});
