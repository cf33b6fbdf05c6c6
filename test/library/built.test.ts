// The built package, as a script meets it.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageRoot } from '../../electron/engine/paths.ts';
import { demoForum } from '../support/demo.ts';
import { focus } from '../support/focus.ts';
import { libraryExamples } from '../support/manual.ts';
import { scratchFile } from '../support/scratch.ts';

/** Gives a folder in which the package is installed, and a way to run a script there to its own end. */
function userFolder() {
  const cwd = path.dirname(scratchFile('package.json', '{}'));
  fs.mkdirSync(path.join(cwd, 'node_modules'));
  fs.symlinkSync(packageRoot, path.join(cwd, 'node_modules', 'focus-studio'), 'junction');
  const run = async (code) =>
    (await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code], { cwd })).stdout;
  return { cwd, run };
}

test('the manual’s examples run, give what it says, and end by themselves', async () => {
  const [forum, { cwd, run }] = [await demoForum('slugs', { posts: 300 }), userFolder()];
  const { postCount } = forum.truth;
  fs.writeFileSync(path.join(cwd, 'saved.html'), await (await fetch(forum.sampleThreadUrl)).text());
  const outputs = await Array.fromAsync(libraryExamples(forum), run);
  expect(outputs).toEqual([
    expect.stringMatching(new RegExp(`^done: ${postCount} posts\n(http.*\n)+${postCount} rows\n$`)),
    expect.stringMatching(/^\[ 'unfinished' \]\n0 new\n[1-9]\d+ words\n$/),
    expect.stringMatching(/^thread .*\n(.+ \d{4}-.*Z\n)+$/),
    'usage\n',
  ]);
});

test('readPage gives what focus inspect gives', async () => {
  const [forum, { run }] = [await demoForum('tables', { posts: 60 }), userFolder()];
  for (const url of [forum.entryUrl, forum.sampleThreadUrl]) {
    const file = scratchFile('page.html', await (await fetch(url)).text());
    const read = await run(`import fs from 'node:fs'; import { readPage } from 'focus-studio';
      const [file, url] = ${JSON.stringify([file, url])};
      console.log(JSON.stringify(readPage(fs.readFileSync(file, 'utf8'), url, { servedAt: fs.statSync(file).mtime })));`);
    expect(JSON.parse(read)).toEqual(JSON.parse((await focus('inspect', file, '--url', url)).stdout));
  }
});

test('importing it and crawling leave the process as it was', async () => {
  const forum = await demoForum('slugs', { posts: 40 });
  const changes = await userFolder().run(`import v8 from 'node:v8';
    // zod keeps two globals of its own, which every copy of it shares.
    const state = () => ({
      handlers: process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
      globals: Object.keys(globalThis).filter((name) => !name.startsWith('__zod_')), env: { ...process.env }, flags: v8.cachedDataVersionTag(), stack: Error.stackTraceLimit,
    });
    const before = state();
    const { openProject } = await import('focus-studio');
    await openProject('a.focus', { delay: 0 }).crawl(${JSON.stringify(forum.entryUrl)});
    console.log(JSON.stringify([before, state()]));`);
  const [before, after] = JSON.parse(changes);
  expect(after).toEqual(before);
});

test('the surface is the promised one', async () => {
  const names = await userFolder().run(`import * as library from 'focus-studio';
    const project = library.openProject('a.focus');
    const members = [...Object.keys(project), ...Object.getOwnPropertyNames(Object.getPrototypeOf(project))];
    console.log(\`exports: \${Object.keys(library).join(', ')}\\nproject: \${members.join(', ')}\`);`);
  const types = fs.readFileSync(path.join(packageRoot, 'out', 'library.d.ts'), 'utf8').replace(/\r/g, '');
  // Lines may be added to the snapshot. One that changes or goes breaks somebody's script.
  await expect(names + types.replace(/^ *\/[/*].*\n/gm, '')).toMatchFileSnapshot('surface.txt');
});
