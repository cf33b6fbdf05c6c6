import { expect, test } from 'vitest';
import { RuleTeacher } from '../../../electron/engine/api/rules/teacher.ts';
import { pathsOf } from '../../../electron/engine/page/element-paths.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';
import { testFetcher } from '../../support/fetcher.ts';
import { PLAIN_RULES, plainForum, plainTemplate } from '../../support/plain-forum.ts';
import { recipeOf } from '../../support/recipes.ts';

test('a click changes the recipe only if the page is then read in another way', async () => {
  const { origin } = await plainForum();
  const fetcher = testFetcher({}, origin);
  const recipe = recipeOf(PLAIN_RULES, { entryUrl: `${origin}/`, template: plainTemplate() });
  const teaches = async (path, correction) => {
    const page = { url: origin + path, visit: 1 };
    return (await new RuleTeacher(fetcher).prepare(recipe, { ...correction, page }))(recipe) !== recipe;
  };
  const thread = parsePage((await fetcher.fetchPage(`${origin}/thread/1`)).html, origin);
  const click = (name, as) => {
    const path = pathsOf(thread)(thread.elements.find(({ attribs }) => attribs.class === name));
    return teaches('/thread/1', { kind: 'field', path, as });
  };
  expect(await click('rank', 'signature')).toBe(false);
  expect(await click('who', 'author')).toBe(false);
  expect(await click('site', 'title')).toBe(true);

  const linkUrl = `${origin}/thread/2`;
  expect(await teaches('/board/1', { kind: 'link', linkUrl, as: 'thread' })).toBe(false);
  expect(await teaches('/board/1', { kind: 'link', linkUrl, as: 'never' })).toBe(true);
});
