import { expect, test } from 'vitest';
import { withProject } from '../../electron/engine/api/project.ts';
import { saveSearch } from '../../electron/engine/api/watching.ts';
import { focus } from '../support/command.ts';
import { projectWith, storeThreads } from '../support/corpus.ts';
import { jsonLines } from '../support/focus.ts';
import { LivingForum } from '../support/living-forum.ts';

test('a search is saved, counted, digested, charted, deleted and restored', async () => {
  const project = projectWith([{ posts: ['An old pump'] }]);
  project.close();
  const run = (...args) => focus(...args, '--project', project.file);
  expect(await run('digest')).toMatchObject({ status: 1, stderr: expect.stringContaining('--save') });
  await run('search', 'pump', '--forum', 'Example', '--compare', 'hose', '--save', 'Pumps');
  const posts = [{ text: 'A new pump', postedAt: '2025-03-01T10:00:00.000Z' }];
  await withProject(project.file, 'write', (open) => storeThreads(open, 1, [{ posts }], 'update'));

  await run('searches', 'Pumps', '--delete');
  expect(await run('searches', '--json')).toMatchObject({ stdout: '', stderr: expect.stringContaining('Pumps') });
  await run('searches', 'Pumps', '--restore');
  expect(jsonLines((await run('searches', '--notify', '--json')).stdout)).toEqual([
    { name: 'Pumps', unread: 1, query: 'pump', filters: 'Example', compared: ['hose'], notifies: true, problem: null },
  ]);
  expect((await run('digest', '--mark-read')).stdout).toMatch(/## Pumps\n\n1 new post.*> A new pump/s);
  expect((await run('search', '--saved', 'Pumps', '--unread', '--count')).stdout).toBe('0\n');
  expect((await run('chart', '--saved', 'Pumps', '--per', 'year')).stdout).toContain(
    'pump,2025-01-01,2025-12-31,1\r\nhose,2025-01-01,2025-12-31,0\r\n',
  );
});

test('an update names the searches that notify, if it brought them posts', async () => {
  const forum = await LivingForum.serve({ threads: 3 });
  const { project } = await forum.crawled();
  saveSearch(project, { name: 'Loud', search: {}, notifies: true });
  saveSearch(project, { name: 'Quiet', search: {} });
  project.close();
  forum.reply(forum.threads[0]);
  const { stderr } = await focus('update', '--project', project.file, '--delay', 0);
  expect(stderr.match(/.*unread.*/g)).toEqual(['Loud: 1 unread post.']);
});
