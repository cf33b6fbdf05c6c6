import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { mergeProjects } from '../../electron/engine/api/merge.ts';
import { forEachJob } from '../../electron/engine/api/queue-status.ts';
import { withProject } from '../../electron/engine/store/project.ts';
import { stageRedis } from '../../scripts/staging/redis.ts';
import { demoForum, PERFECT, scoreRows } from '../support/demo.ts';
import { focus, startFocus } from '../support/focus.ts';
import { rowsOf } from '../support/merging.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

export const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 25 });

/** A demo forum that notes which worker made each request, and can leave them unanswered after a number of them. */
export async function watchedForum(options = {}) {
  const forum = await demoForum('tables', { posts: 60, ...options });
  const watched = Object.assign(forum, { askers: [], isHeld: false });
  let gate = { after: Infinity, ...Promise.withResolvers() };
  forum.intercept = async (_path, { request }) => {
    watched.askers.push(/\+(\w+)@/.exec(request.headers['user-agent'])?.[1]);
    if (watched.askers.length > gate.after) {
      watched.isHeld = true;
      await gate.promise;
    }
  };
  return Object.assign(watched, {
    holdAfter(after) {
      gate = { after, ...Promise.withResolvers() };
    },
    release() {
      gate.after = Infinity;
      gate.resolve();
    },
    /** The workers in the order in which they had the host. */
    turns: () => watched.askers.filter((name, at) => name !== watched.askers[at - 1]),
  });
}

/** A Redis, a shared folder, and the commands on them. */
export async function cluster() {
  const redis = await stageRedis();
  onTestFinished(redis.stop);
  const [folder, temporary] = [scratchFolder(), scratchFolder()];
  const jobs = async () => {
    const all = [];
    await forEachJob(redis.url, (job) => all.push(job));
    return all;
  };
  const fileOf = (forum) => path.join(folder, `${new URL(forum.origin).host.replace(':', '+')}.focus`);
  return {
    ...{ redis, folder, temporary, jobs, fileOf },
    async queue(urls, ...flags) {
      const list = scratchFile('forums.txt', urls.join('\n'));
      const { stdout, stderr } = await focus(
        'crawl',
        '--list',
        list,
        '--queue',
        redis.url,
        '--delay',
        0,
        '--concurrency',
        1,
        ...flags,
      );
      expect(stderr).toBe('');
      return stdout;
    },
    /** `name` shows in its user agent. */
    worker(name, flags = [], url = redis.url) {
      const env = { ...process.env, FOCUS_CONTACT: `${name}@example.org`, TMPDIR: temporary };
      const worker = { ...startFocus(['worker', '--queue', url, '--folder', folder, ...flags], { env }), said: '' };
      worker.child.stderr.on('data', (text) => (worker.said += text));
      onTestFinished(async () => {
        worker.child.kill('SIGKILL');
        await worker.ended;
      });
      return worker;
    },
    /** Merges the folder, and holds each forum's posts against the truth. */
    async expectWhole(...forums) {
      const into = scratchFile('all.focus');
      await mergeProjects({ sources: [folder], into });
      const rows = await withProject(into, 'read', rowsOf);
      for (const forum of forums)
        expect(
          scoreRows(
            forum,
            rows.filter(({ url }) => url.startsWith(`${forum.origin}/`)),
          ),
        ).toEqual(PERFECT);
      expect(fs.readdirSync(folder, { recursive: true }).filter((name) => !/\.focus$|^\.drafts$/.test(name))).toEqual(
        [],
      );
    },
  };
}

/** A way to Redis that a test can cut and mend. */
export async function cableTo({ port }) {
  const sockets = new Set();
  let isCut = false;
  const server = net.createServer((near) => {
    if (isCut) return near.destroy();
    const far = net.connect(port, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  return { url: `redis://127.0.0.1:${server.address().port}`, cut, mend: () => (isCut = false) };
}
