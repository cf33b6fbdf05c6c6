// Plays each NAME.scene.js of this folder in a studio of its own. A scene's default export gets `{ studio, shoot }`,
// on a project with the demo forums crawled, or on an empty one if it exports `startsEmpty`.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT, Studio } from '../../test/ui/support/driver.ts';
import { hurry, settledIn } from '../../test/ui/support/forums.ts';

const SUFFIX = '.scene.js';
/** A palette keeps each picture to some tens of kilobytes, and flat screens lose nothing to it. */
const SMALL_PNG = ['-depth', '8', '+dither', '-colors', '255', '-strip', '-define', 'png:compression-level=9'];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-screenshots-'));
const projectOf = (name) => path.join(scratch, name, 'My forums.focus');

async function inStudio(name, work, projectToCopy) {
  fs.mkdirSync(path.join(scratch, name));
  if (projectToCopy) fs.copyFileSync(projectToCopy, projectOf(name));
  const studio = await Studio.launch({ userData: path.join(scratch, name), project: projectOf(name) });
  try {
    await studio.setTheme('light');
    await work(studio);
  } finally {
    await studio.quit();
  }
  return projectOf(name);
}

async function crawlDemoForums(studio) {
  const forumIds = await studio.call('demo.start');
  const [{ settings }] = await studio.call('forums.list');
  await hurry(studio, forumIds.length);
  for (const forumId of forumIds) {
    await settledIn(studio, forumId, 'ready');
    await studio.call('forums.crawl', { forumId });
    await settledIn(studio, forumId, 'done');
    await studio.call('forums.configure', { forumId, change: { delaySeconds: settings.delaySeconds } });
  }
}

const shooterOf = (studio) => async (name) => {
  const file = path.join('docs', 'images', `${name}.png`);
  await studio.page.mouse.move(0, 0);
  await studio.screenshot(path.join(ROOT, file), SMALL_PNG);
  console.log(file);
};

const known = fs
  .readdirSync(import.meta.dirname)
  .flatMap((file) => (file.endsWith(SUFFIX) ? path.basename(file, SUFFIX) : []));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
try {
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no scene "${unknown}". The scenes are: ${known.join(', ')}.`);
  let crawled;
  for (const name of wanted) {
    const { default: play, startsEmpty } = await import(`./${name}${SUFFIX}`);
    if (!startsEmpty) crawled ??= await inStudio('crawled', crawlDemoForums);
    await inStudio(name, (studio) => play({ studio, shoot: shooterOf(studio) }), startsEmpty ? undefined : crawled);
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
