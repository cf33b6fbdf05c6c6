import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gathering } from '../../../../electron/engine/forum/learn/gathering.ts';
import { inferRules } from '../../../../electron/engine/forum/learn/infer-rules.ts';
import { SCHEMES } from '../../../support/made-forum/schemes.ts';
import { madeForum } from '../../../support/made-forum/site.ts';
import { learn, sourceFor } from '../../../support/made-forum/walk.ts';

test.each(['read.php?f=1&t=12&start=20', '/board/title/, with no ids', 'a home page that is the thread list'])(
  'the rules for %s follow from the gathered pages, in whatever order they came',
  async (name) => {
    const forum = await madeForum(SCHEMES[name]);
    const { recipe, evidence } = await learn(forum.threadUrl);
    const visited = [...new Set(forum.requests)].filter((address) => address !== '/robots.txt');
    const source = sourceFor(forum.origin);
    const patternsOf = ({ rules, firstPage, barePage, passedOver }) => [
      Object.values(rules).map(({ patterns, exclude }) => [patterns, exclude]),
      { firstPage, barePage, passedOver },
    ];
    expect(recipe.rules.threadFlip.patterns).not.toEqual([]);

    const inAnyOrder = fc.shuffledSubarray(visited, { minLength: visited.length });
    const property = fc.asyncProperty(inAnyOrder, async (addresses) => {
      const gathering = new Gathering({ source });
      for (const address of addresses) await gathering.get(forum.origin + address);
      const gathered = gathering.requests;
      const inferred = await inferRules(gathering, recipe.entryUrl);
      expect(patternsOf(inferred.recipe)).toEqual(patternsOf(recipe));
      expect(inferred.explorer.sampler.samples).toHaveLength(evidence.samples.length);
      expect(gathering.requests).toBe(gathered);
    });
    await fc.assert(property, { seed: 12, numRuns: 4, endOnFailure: true });
  },
);
