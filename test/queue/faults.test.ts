import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { SharedFolder } from '../../electron/engine/queue/shared-folder.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { cableTo, cluster, until, watchedForum } from './support.ts';

const QUICK = ['--lease', 4, '--save-every', 1];
/** A forum of 400 posts has been learned by this request, and is half crawled. */
const HALFWAY = 45;

/** Worker a, held in the middle of a forum, once it has saved some posts. */
async function halfway(flags = QUICK, hasCable = false) {
  const all = await cluster();
  const forum = await watchedForum({ posts: 400 });
  const cable = hasCable ? await cableTo(all.redis) : undefined;
  await all.queue([forum.entryUrl]);
  forum.holdAfter(HALFWAY);
  const a = all.worker('a', flags, cable?.url);
  await until(() => forum.isHeld);
  if (flags === QUICK) await until(async () => (await all.jobs())[0].posts > 0);
  return { ...all, forum, cable, a };
}

test("a killed worker's job goes on from its last save on another, which clears its copies away", async () => {
  const { forum, a, worker, jobs, expectWhole, temporary } = await halfway();
  a.child.kill('SIGKILL');
  await a.ended;
  await until(async () => (await jobs())[0].state === 'stalled');
  const asked = forum.requests.length;
  forum.release();
  expect(await worker('b', [...QUICK, '--until-empty']).ended).toMatchObject({ status: 0 });
  await expectWhole(forum);
  expect(forum.turns()).toEqual(['a', 'b']);
  const before = new Set(forum.requests.slice(0, asked));
  expect(forum.requests.slice(asked).filter((path) => before.has(path)).length).toBeLessThan(asked / 2);
  expect(fs.readdirSync(temporary).filter((name) => name.startsWith('focus-worker'))).toEqual([]);
});

test('Ctrl-C saves the job and hands it back at once', async () => {
  const { forum, a, worker, jobs, expectWhole } = await halfway([]);
  a.child.kill('SIGINT');
  expect(await a.ended).toMatchObject({ status: 130, stderr: expect.stringContaining('handed back') });
  const [job] = await jobs();
  expect(job).toMatchObject({ state: 'waiting', forums: [{ state: 'unfinished' }] });
  expect(job.posts).toBeGreaterThan(0);
  forum.release();
  await worker('b', ['--until-empty']).ended;
  await expectWhole(forum);
});

test('a worker that was frozen asks and saves nothing more when it wakes', async () => {
  const { forum, a, worker, expectWhole, fileOf, jobs } = await halfway();
  a.child.kill('SIGSTOP');
  forum.release();
  await worker('b', [...QUICK, '--until-empty']).ended;
  const saved = fs.readFileSync(fileOf(forum));
  a.child.kill('SIGCONT');
  await until(() => a.said.includes('did not confirm its lease'));
  a.child.kill('SIGINT');
  await a.ended;
  expect(forum.turns()).toEqual(['a', 'b']);
  expect(fs.readFileSync(fileOf(forum)).equals(saved)).toBe(true);
  expect(await jobs()).toMatchObject([{ state: 'done', posts: 400 }]);
  await expectWhole(forum);
});

test('a worker that loses Redis stops before another begins, and works again when it is back', async () => {
  const { forum, a, cable, worker, queue, expectWhole, jobs } = await halfway(QUICK, true);
  cable.cut();
  await until(() => a.said.includes('did not confirm its lease'));
  forum.release();
  await worker('b', [...QUICK, '--until-empty']).ended;
  expect(forum.turns()).toEqual(['a', 'b']);

  cable.mend();
  const next = await watchedForum();
  await queue([next.entryUrl]);
  await until(async () => (await jobs()).filter(({ state }) => state === 'done').length === 2);
  await expectWhole(forum, next);
  cable.cut();
  await until(() => a.said.match(/out of reach/g).length === 2);
  a.child.kill('SIGINT');
  expect(await a.ended).toMatchObject({ status: 130 });
});

test('a worker whose folder has gone ends, and fails no job', async () => {
  const { forum, a, folder, jobs } = await halfway([]);
  fs.rmSync(folder, { recursive: true });
  forum.release();
  expect(await a.ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Cannot keep projects in ${folder}`),
  });
  expect(await jobs()).toMatchObject([{ state: 'waiting' }]);
});

test('a save that was confirmed just before another worker took the host does not land', async () => {
  const folder = scratchFolder();
  const shared = new SharedFolder(folder);
  await shared.prepare();
  const late = await shared.take('roses.invalid', scratchFile('late.focus'));
  let isOurs = true;
  const overtaken = async () => {
    const wasOurs = isOurs;
    if (wasOurs) (await shared.take('roses.invalid', scratchFile('next.focus'))).close();
    isOurs = false;
    return wasOurs;
  };
  expect(await shared.save('roses.invalid', late, overtaken)).toBe(false);
  late.close();
  expect(fs.existsSync(path.join(folder, 'roses.invalid.focus'))).toBe(false);
});
