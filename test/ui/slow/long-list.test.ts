import { expect, test } from 'vitest';
import { addForumByRecipe } from '../../../electron/engine/forum/manage/add-forum.ts';
import { updateForum } from '../../../electron/engine/store/forums.ts';
import { FrontierTable } from '../../../electron/engine/store/frontier.ts';
import { withProject } from '../../../electron/engine/store/project.ts';
import { recipeOf } from '../../support/recipes.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serve } from '../../support/serve.ts';
import { launchStudio } from '../support/studio.ts';

/** More than the list holds at once. */
const ROWS = 1000;

function addFailures(project, origin) {
  const { id } = addForumByRecipe(project, recipeOf({ thread: '^/t/(?<id>\\d+)$' }, { entryUrl: `${origin}/` }));
  updateForum(project, id, { state: 'incomplete' });
  const frontier = new FrontierTable(project, id);
  for (let number = 1; number <= ROWS; number++) {
    const key = `thread:${number}`;
    const facts = { kind: 'thread', page: 0, priority: 0, foundOn: null, barren: 0, activeAt: null };
    frontier.add({ ...facts, key, listKey: key, url: `${origin}/t/${number}`, state: 'waiting' });
    // Rows of unlike heights, as posts are.
    const detail = 'It timed out. '.repeat(number % 7 === 0 ? 20 : 1);
    frontier.settle(frontier.find(key).id, { state: 'failed', runId: 1, cause: 'timeout', detail });
  }
}

/** Runs in the window: scrolls a view at a time until `goal` shows, and gives the top row of each view. */
async function scrollTo(list, { goal, direction }) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const tops = [];
  for (;;) {
    const { top, bottom } = list.getBoundingClientRect();
    const shown = [...list.querySelectorAll('[role=listitem]')]
      .filter((row) => row.getBoundingClientRect().bottom > top && row.getBoundingClientRect().top < bottom)
      .map((row) => Number(row.textContent.match(/\/t\/(\d+)/)[1]));
    if (shown.length > 0) {
      tops.push(shown[0]);
      if (shown.includes(goal))
        return { tops, drawn: list.querySelectorAll('[role=listitem]').length, height: list.scrollHeight };
      list.scrollTop += direction * list.clientHeight;
    }
    await frame();
    await frame();
  }
}

test('a long list scrolls to its end and back without a jump, holding only a part of it', async () => {
  const { origin } = await serve(() => null);
  const project = scratchFile('Failures.focus');
  await withProject(project, 'create', (open) => open.transaction(() => addFailures(open, origin)));
  const studio = await launchStudio({ project });
  await studio.page.getByRole('tab', { name: 'Failures' }).click();
  const list = studio.page.getByRole('list', { name: 'Failures' });
  const rowHeight = (await list.getByRole('listitem').first().boundingBox()).height;

  for (const [goal, direction] of [
    [ROWS, 1],
    [1, -1],
  ]) {
    const { tops, drawn, height } = await list.evaluate(scrollTo, { goal, direction });
    const steps = tops.slice(1).map((top, index) => (top - tops[index]) * direction);
    expect(Math.min(...steps)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...steps)).toBeLessThan(drawn);
    expect(drawn).toBeLessThan(40);
    expect(height).toBeLessThan(ROWS * rowHeight);
  }
});
