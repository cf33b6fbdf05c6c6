import { expect, test } from 'vitest';
import { shuffled } from '../../../../electron/engine/classifier/shuffle.ts';
import { forumContextOf } from '../../../../electron/engine/forum/ingest/context.ts';
import { recordThreadPage } from '../../../../electron/engine/forum/ingest/record-thread.ts';
import { settleThreads } from '../../../../electron/engine/forum/ingest/settle-threads.ts';
import { undoRun } from '../../../../electron/engine/forum/manage/ledger.ts';
import { insertRun } from '../../../../electron/engine/store/runs.ts';
import { countMatches } from '../../../../electron/engine/store/search.ts';
import { BLANK_POST, SITE } from '../../../support/corpus.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { livingRules } from '../../../support/living-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';

const [PAGES, POSTS_A_PAGE] = [80, 8];
const pages = Array.from({ length: PAGES }, (_, at) => at + 1);
const idsOn = (page) => Array.from({ length: POSTS_A_PAGE }, (_, at) => (page - 1) * POSTS_A_PAGE + at + 1);
const inPlace = (ids) => ids.map((id, at) => [at + 1, `Post ${id}`]);

function longThread({ hasIds = true } = {}) {
  const { project, forum, id: forumId, rows } = recipeCrawler(recipeOf(livingRules(), { entryUrl: `${SITE}/` }));
  project.db.exec(`CREATE TEMP TABLE moves (id);
    CREATE TEMP TRIGGER note_moves AFTER UPDATE OF position ON thread_posts BEGIN INSERT INTO moves VALUES (new.id); END`);
  const postOf = (id) => ({
    ...{ ...BLANK_POST, parentSitePostId: null, sitePostId: hasIds ? String(id) : null, text: `Post ${id}` },
    postedAt: new Date(id * 60_000).toISOString(),
  });
  const places = () => rows().map(({ position, text }) => [position, text]);
  /** Gives the texts as they stood before the run was settled. */
  const run = (order, { shown = idsOn, year = 2025, ...visit } = {}) =>
    project.transaction(() => {
      const context = {
        ...forumContextOf(project, forum()),
        run: insertRun(project, forumId, { kind: 'crawl', isFull: 0, pass: 'all' }),
      };
      for (const number of order) {
        const url = `${SITE}/thread/1/${number}`;
        const page = {
          url,
          status: 200,
          headers: {},
          charset: 'utf-8',
          body: Buffer.from(url),
          servedAt: Date.UTC(year),
        };
        const reading = {
          route: context.router.route(url),
          flips: [],
          title: 'Marrows',
          board: null,
          posts: shown(number).map(postOf),
        };
        recordThreadPage(context, { page, reading, occasion: 'first', ...visit });
      }
      const texts = rows().map(({ text }) => text);
      settleThreads(project, forumId, context.run.id);
      return texts;
    });
  return { project, forumId, run, places, moves: () => project.sql('SELECT count(*) FROM moves').pluck().get() };
}

test.each(
  Object.entries({
    backwards: pages.toReversed(),
    shuffled: shuffled(pages, 'pages', String),
    'from both ends': pages.map((page) => (page % 2 ? (page + 1) / 2 : PAGES + 1 - page / 2)),
    'odd ones first': pages.toSorted((a, b) => (b % 2) - (a % 2)),
  }),
)('pages that come %s end in their places, and move each post only a few times', (_name, order) => {
  const { project, run, places, moves } = longThread({ hasIds: order[0] !== 1 });
  const whole = inPlace(pages.flatMap(idsOn));
  expect(run(order)).toEqual(whole.map(([, text]) => text));
  expect(places()).toEqual(whole);
  expect(countMatches(project, { query: 'marrows' })).toBe(1);
  // To renumber all later posts for each page would move each some 10 to 40 times.
  expect(moves() / whole.length).toBeLessThan(7);
});

test('older captures fill every page of a long thread, and an undo takes that back', () => {
  const { project, forumId, run, places } = longThread();
  const kept = (page) => idsOn(page).filter((id) => id % 5 !== 1);
  run(pages, { shown: kept, capture: 'latest' });
  run(pages.toReversed(), { year: 2020, capture: 'older', occasion: 'again' });
  expect(places()).toEqual(inPlace(pages.flatMap(idsOn)));
  expect(countMatches(project, { query: 'marrows' })).toBe(1);
  undoRun(project, forumId);
  expect(places()).toEqual(inPlace(pages.flatMap(kept)));
});
