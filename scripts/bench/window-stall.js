// Crawls a project's forum at full speed in the real window, and prints the longest stall in milliseconds.
// usage: window-stall.js PROJECT USER_DATA SECONDS
import { setTimeout as sleep } from 'node:timers/promises';
import { Studio } from '../../test/ui/support/driver.ts';

/** Runs in the window and in the main process, since a stall of either freezes the window. */
function watchForStalls() {
  const TICK_MS = 5;
  let last = performance.now();
  globalThis.longestStall = 0;
  setInterval(() => {
    globalThis.longestStall = Math.max(globalThis.longestStall, performance.now() - last - TICK_MS);
    last = performance.now();
  }, TICK_MS);
}

const [project, userData, seconds] = process.argv.slice(2);
const studio = await Studio.launch({ project, userData });
try {
  const [{ id: forumId, name }] = await studio.call('forums.list');
  await studio.call('forums.configure', { forumId, change: { delaySeconds: 0, concurrency: 8 } });
  await studio.show(name, 'Crawl');
  await studio.painted();
  const processes = [studio.page, studio.app];
  for (const one of processes) await one.evaluate(watchForStalls);
  await studio.call('forums.crawl', { forumId });
  await sleep(seconds * 1000);
  console.log(Math.max(...(await Promise.all(processes.map((one) => one.evaluate(() => globalThis.longestStall))))));
  await studio.call('forums.pause', { forumId });
} finally {
  await studio.app.close();
}
