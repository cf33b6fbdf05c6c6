import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageRoot } from '../../../electron/engine/paths.ts';
import { demoForum, scoreRows } from '../../support/demo.ts';
import { focus, jsonLines, startFocus } from '../../support/focus.ts';
import { scratchFile } from '../../support/scratch.ts';

const { DISPLAY: _, WAYLAND_DISPLAY: __, ...withoutDisplay } = process.env;

test.each(['pager', 'load-more'])(
  'crawl --render reads a forum with a script-made %s, with no display',
  async (mode) => {
    const forum = await demoForum('slugs', { posts: 60 });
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

test('a script that renders, and never closes its project, ends by itself', async () => {
  const forum = await demoForum('slugs', { posts: 20 });
  const script = `import { openProject } from 'focus-studio';
    const project = openProject(process.argv[1], { delay: 0, render: true });
    console.log((await project.crawl(process.argv[2])).posts, (await project.update()).length);`;
  const args = ['--input-type=module', '--eval', script, scratchFile('a.focus'), forum.entryUrl];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: packageRoot, env: withoutDisplay });
  expect(stdout).toBe(`${forum.truth.postCount} 1\n`);
});
