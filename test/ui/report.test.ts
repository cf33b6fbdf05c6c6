import fs from 'node:fs';
import { expect, test } from 'vitest';
import { countedForum } from '../support/counted-forum.ts';
import { focus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';
import { hurry, stateShown } from './support/forums.ts';
import { eventually, expectAccessible, launchStudio } from './support/studio.ts';

test('a gap shows in the state and the report, until a retry closes it', async () => {
  const forum = await countedForum({ dead: [31] });
  const [project, file] = [scratchFile('a.focus'), scratchFile('report.html')];
  await focus(
    'crawl',
    '--recipe',
    scratchFile('r.json', JSON.stringify(forum.recipe)),
    '--project',
    project,
    '--delay',
    0,
  );
  const studio = await launchStudio({ project });
  const { page } = studio;
  await studio.show('Allotments', 'Report');
  await stateShown(studio, 'Done, with warnings');
  expect(await page.getByRole('list', { name: 'Missing' }).innerText()).toMatch(/Thread number 31\s+3 posts\s.*404/s);
  expect(await page.getByRole('row', { name: 'The whole forum' }).getByRole('cell').allInnerTexts()).toEqual([
    '17',
    '18',
    '50',
    '53',
  ]);
  await expectAccessible(studio);

  await studio.button('Copy').click();
  await eventually(() => studio.app.evaluate(({ clipboard }) => clipboard.readText())).toContain(
    'At least 3 posts are missing.',
  );
  await studio.answerFileDialogs(file);
  await studio.button('Save as a page…').click();
  await page.getByText('The report is saved.').waitFor();
  expect(fs.readFileSync(file, 'utf8')).toContain('Thread number 31');

  forum.dead = [];
  await hurry(studio);
  await studio.button('Try them again').click();
  await page.getByText('Nothing is missing.').waitFor();
  await stateShown(studio, 'Done');
});
