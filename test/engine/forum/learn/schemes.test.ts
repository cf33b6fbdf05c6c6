import { expect, test } from 'vitest';
import { SCHEMES } from '../../../support/made-forum/schemes.ts';
import { madeForum } from '../../../support/made-forum/site.ts';
import { learn, walk } from '../../../support/made-forum/walk.ts';

test.each(Object.keys(SCHEMES))('learns every page and no other: %s', async (name) => {
  const forum = await madeForum(SCHEMES[name]);
  const { recipe, evidence } = await learn(forum.threadUrl);
  expect(recipe.entryUrl).toBe(forum.entryUrl);
  const { missed, wasted, threads, repairs } = await walk(forum, recipe);
  expect({ missed, wasted, threads, falseAlarms: [...repairs.keys()] }).toEqual({
    missed: [],
    wasted: [],
    threads: forum.content.threads.length,
    falseAlarms: [],
  });
  expect(evidence.warnings).toEqual([]);
  expect(evidence.requests).toBeLessThan(45);
});
