import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { addForum } from '../electron/engine/api/forums.ts';
import { withProject } from '../electron/engine/api/project.ts';
import { packageRoot } from '../electron/engine/paths.ts';
import { VERSION } from '../shared/version.ts';
import { focus } from './support/command.ts';
import { demoForum } from './support/demo.ts';
import { jsonLines } from './support/focus.ts';
import { guideSteps } from './support/manual.ts';
import { scratchFolder } from './support/scratch.ts';

/**
 * Follows a guide in a scratch folder. `step()` runs its next block of commands as written, and gives their outputs.
 * The project has the forum's pace set to no pause beforehand, as the studio would set it, so that no test waits.
 */
async function follow(page, projectName, posts) {
  const [forum, cwd] = [await demoForum('tables', { posts }), scratchFolder()];
  await withProject(path.join(cwd, projectName), 'create', (project) =>
    addForum(project, forum.sampleThreadUrl, { settings: { delaySeconds: 0 } }),
  );
  const steps = guideSteps(page, forum);
  const before = process.cwd();
  process.chdir(cwd);
  onTestFinished(() => process.chdir(before));
  const run = async ([program, ...args]) => {
    const result = await focus(...args);
    expect({ program, args, ...result }).toMatchObject({ program: 'focus', status: 0 });
    return result.stdout;
  };
  const read = (...names) => fs.readFileSync(path.join(cwd, ...names), 'utf8');
  return { forum, cwd, steps, read, step: () => Array.fromAsync(steps.shift(), run) };
}

test('study a community', async () => {
  const { forum, steps, step, read } = await follow('study-a-community.md', 'garden.focus', 100);
  const posts = [...forum.truth.posts()];
  const agents = new Set();
  forum.intercept = (_path, { request }) => void agents.add(request.headers['user-agent']);
  await step();
  expect([...agents]).toEqual([expect.stringContaining('you@example.org')]);

  await step();
  expect(read('report.html')).toMatch(new RegExp(`Nothing is missing.*The corpus holds ${posts.length} posts`, 's'));

  const [found, , members] = await step();
  expect(jsonLines(found).map(({ threadTitle, text }) => threadTitle + text)).toEqual(
    Array(5).fill(expect.stringMatching(/compost|wormery/i)),
  );
  expect(read('subjects.svg')).toMatch(/Share of all posts per year.*compost.*spade/s);
  const [busiest] = [...Map.groupBy(posts, ({ author }) => author)].sort(([, a], [, b]) => b.length - a.length);
  expect(members).toMatch(new RegExp(`${busiest[0]} +${busiest[1].length} `));

  await step();
  const rows = parse(read('posts.csv'), { bom: true, columns: true });
  expect(rows).toHaveLength(posts.length);
  expect(rows.filter(({ author, url }) => !/^user-\w{12}$/.test(author) || url)).toEqual([]);
  expect(rows.filter(({ author }) => !read('replies.gexf').includes(`"${author}"`))).toEqual([]);
  expect(read('replies.gexf')).toContain('<edge ');
  expect(steps).toEqual([]);
});

test('save a closing or closed forum', async () => {
  const { forum, cwd, steps, step, read } = await follow('save-a-forum.md', 'garden.focus', 60);
  const [, report] = await step();
  expect(report).toContain('Nothing is missing.');

  const deleted = forum.truth.posts().find(({ position }) => position === 3);
  forum.change.deletePost(deleted.id);
  forum.change.addReply(deleted.threadId, 'Farewell, and thanks for all the seeds.');
  await step();

  // From here on, the site is not needed.
  forum.requests.length = 0;
  await step();
  const threads = fs.readdirSync(path.join(cwd, 'site', 'threads')).map((name) => read('site', 'threads', name));
  expect(threads.join('').match(/<article/g)).toHaveLength(forum.truth.postCount);
  expect(threads.join('')).toContain('Farewell, and thanks for all the seeds.');
  expect(threads.join('')).toContain('src="data:image/svg+xml');

  const [, rescued] = await step();
  expect(rescued).toContain(`The project holds ${forum.truth.postCount} posts`);
  expect(rescued).toMatch(/Files +[1-9]\d* saved/);
  expect([forum.requests, steps]).toEqual([[], []]);
});

test('watch a brand', async () => {
  const { forum, steps, step, read } = await follow('watch-a-brand.md', 'brands.focus', 150);
  const mentions = [...forum.truth.posts()].filter(({ text, threadTitle, position }) =>
    /Thornquist/.test(position === 1 ? threadTitle + text : text),
  );
  const recent = mentions.filter(({ postedAt }) => postedAt >= '2024');
  expect(recent.length).toBeLessThan(mentions.length);
  await step();

  const [summary] = await step();
  expect(summary).toMatch(new RegExp(`^all +${recent.length} `, 'm'));
  expect(read('brands.svg')).toMatch(/Mean sentiment per quarter.*Thornquist.*Verdwell/s);

  const [all, negative] = (await step()).map(Number);
  expect(all).toBe(recent.length);
  expect(negative).toBeLessThan(all);

  const said = ['I love my Thornquist spade', 'My Thornquist saw is awful and useless', 'It rained all week'];
  for (const text of said) forum.change.addReply(recent[0].threadId, text);
  steps.push(steps[0]);
  await step();
  const sections = read('news.md').split(/^## /m);
  const newIn = (name) => said.filter((text) => sections.find((section) => section.startsWith(name)).includes(text));
  expect([newIn('Mentions'), newIn('Complaints')]).toEqual([said.slice(0, 2), [said[1]]]);

  await step();
  expect(said.filter((text) => read('news.md').includes(text))).toEqual([]);
  expect(steps).toEqual([]);
});

test('every link within the app’s manual leads to a page or heading', () => {
  const folder = path.join(packageRoot, 'out', 'renderer');
  const names = fs.readdirSync(folder).filter((name) => name.startsWith('manual-'));
  const pages = new Map(names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
  const links = [...pages].flatMap(([from, html]) =>
    [...html.matchAll(/(?:href|src)="(manual-[^"#]+|(?=#))#?([^"]*)"/g)].map(([, to, id]) => ({
      from,
      to: to || from,
      id,
    })),
  );
  expect(links.length).toBeGreaterThan(names.length);
  expect(links.filter(({ to, id }) => !pages.get(to)?.includes(id ? `id="${id}"` : ''))).toEqual([]);
});

test('the citation names this version', () => {
  expect(fs.readFileSync(path.join(packageRoot, 'CITATION.cff'), 'utf8')).toMatch(
    new RegExp(`^version: ${VERSION}$`, 'm'),
  );
});
