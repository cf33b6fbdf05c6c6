import { expect, test } from 'vitest';
import { demoForum, scoreRows } from '../support/demo.ts';
import { focus, jsonLines, startFocus } from '../support/focus.ts';
import { scratchFile } from '../support/scratch.ts';

const { DISPLAY: _, WAYLAND_DISPLAY: __, ...withoutDisplay } = process.env;

test.each(['pager', 'load-more'])(
  'crawl --render reads a forum with a script-made %s, with no display',
  async (mode) => {
    const forum = await demoForum('slugs', { posts: 120 });
    forum.scripts = mode;
    const project = scratchFile('scripted.focus');
    const args = ['crawl', forum.entryUrl, '--project', project, '--delay', 0, '--render'];
    expect(await startFocus(args, { env: withoutDisplay }).ended).toMatchObject({ status: 0 });
    const rows = jsonLines((await focus('export', '--project', project, '--format', 'jsonl')).stdout);
    expect(scoreRows(forum, rows)).toMatchObject({ recall: 1, precision: 1, text: 1 });
  },
);

test('--render says what is wrong when the browser cannot be started', async () => {
  const forum = await demoForum('slugs', { posts: 20 });
  const args = ['crawl', forum.entryUrl, '--project', scratchFile('a.focus'), '--delay', 0, '--render'];
  const { status, stderr } = await startFocus(args, {
    env: { ...process.env, FOCUS_STUDIO_APP: scratchFile('no-app') },
  }).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/hidden browser.*no-app/);
});
