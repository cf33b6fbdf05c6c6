import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { DEMO_KINDS } from '../../electron/demo/kinds.ts';
import { packageRoot } from '../../electron/engine/paths.ts';
import { PAGE_TYPES } from '../../shared/page.ts';
import { demoForum, scoreRows } from '../support/demo.ts';
import { focus, jsonLines, startFocus } from '../support/focus.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { electronFlags, PATIENCE_MS, Studio, until } from '../ui/support/driver.ts';
import { hurry, settledIn, stateShown, tile } from '../ui/support/forums.ts';
import { INSTALL_TIMEOUT_MS, machineEnv, outsideFolder, run } from './support/machine.ts';

const isLinux = process.platform === 'linux';
const PROGRAM = {
  darwin: 'Focus Studio.app/Contents/MacOS/Focus Studio',
  win32: 'Focus Studio.exe',
  linux: 'focus-studio',
}[process.platform];
const RESOURCES = process.platform === 'darwin' ? '../Resources' : 'resources';
/** As many of each type as training asks for, and one to spare. */
const LABELS_PER_TYPE = 6;

const outside = outsideFolder();
let program: string;

beforeAll(async () => {
  await run(packageRoot, process.execPath, 'scripts/dist.js', '--folder', '--out', outside);
  program = fs
    .readdirSync(outside)
    .map((folder) => path.join(outside, folder, PROGRAM))
    .find(fs.existsSync);
}, INSTALL_TIMEOUT_MS);

/** Playwright's own launcher needs the inspect fuse, so this goes through Chromium's debugging port. */
async function launchApp() {
  const userData = scratchFolder();
  const flags = [...electronFlags(userData), '--remote-debugging-port=0'];
  // With its fuse on, this variable would start a bare Node and no window.
  const env = { ...machineEnv, ELECTRON_RUN_AS_NODE: '1' };
  const app = spawn(program, flags, { cwd: userData, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(app, 'exit');
  onTestFinished(async () => {
    app.kill();
    await exited;
  });
  let log = '';
  app.stderr.on('data', (text) => {
    log += text;
  });
  const [address] = await until(() => {
    if (app.exitCode !== null || app.signalCode) throw new Error(`The app ended: ${log}`);
    return log.match(/ws:\/\/\S+(?=\s)/);
  });
  const [context] = (await chromium.connectOverCDP(address, { timeout: PATIENCE_MS })).contexts();
  context.setDefaultTimeout(PATIENCE_MS);
  const studio = new Studio();
  studio.page = await until(() => context.pages().find((page) => page.url().startsWith('studio:')));
  return studio;
}

test('the fuses that would let the app be run as Node, or debugged, are off', async () => {
  expect(await getCurrentFuseWire(program)).toMatchObject({
    [FuseV1Options.RunAsNode]: FuseState.DISABLE,

    [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.DISABLE,
    [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
  });
});

test('the app carries its licence and those of others', () => {
  expect(fs.readdirSync(path.join(path.dirname(program), RESOURCES))).toEqual(
    expect.arrayContaining(['LICENSE.txt', 'THIRD-PARTY-NOTICES.txt']),
  );
});

test('the app learns its demo forums, trains a model and crawls', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  // The app serves its own forums. Twins of the first two, which are enough to train on, know the truth.
  const twins = [await demoForum('tables'), await demoForum('slugs')];
  const studio = await launchApp();
  await studio.button('Try the demo forums').click();
  await hurry(studio, DEMO_KINDS.length);
  for (const { id } of (await studio.call('forums.list')).slice(twins.length)) {
    await studio.call('forums.remove', { forumId: id });
  }
  const forums = [];
  for (const { id } of await studio.call('forums.list')) forums.push(await settledIn(studio, id, 'ready'));

  for (const { name, truth, origin } of twins) {
    const { entryUrl } = forums.find((forum) => forum.name === name);
    for (const type of PAGE_TYPES) {
      for (const url of truth.sampleUrls(type, LABELS_PER_TYPE)) {
        await studio.call('labels.set', { url: url.replace(origin, new URL(entryUrl).origin), type });
      }
    }
  }
  await studio.show('Annotate', 'Train');
  await studio.button('Train').click();
  await studio.button('Adopt this model').click();
  await studio.page.getByText('In use: your model').waitFor();

  const [twin] = twins;
  await studio.show(twin.name, 'Crawl');
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Done');
  expect(await tile(studio, 'Posts')).toBe(twin.truth.postCount);
});

test('the app is the hidden browser of focus crawl --render', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const forum = await demoForum('slugs', { posts: 60 });
  forum.scripts = 'pager';
  const project = scratchFile('scripted.focus');
  const args = ['crawl', forum.entryUrl, '--project', project, '--delay', 0, '--render'];
  const env = { ...process.env, FOCUS_STUDIO_APP: program };
  expect(await startFocus(args, { env }).ended).toMatchObject({ status: 0 });
  const rows = jsonLines((await focus('export', '--project', project, '--format', 'jsonl')).stdout);
  expect(scoreRows(forum, rows)).toMatchObject({ recall: 1, precision: 1 });
});

test.runIf(isLinux)('install.sh sets the app up for one user, and removes it again', async () => {
  const data = path.join(scratchFolder(), 'my $data');
  const install = (folder, ...args) => run(outside, 'env', `XDG_DATA_HOME=${data}`, `${folder}/install.sh`, ...args);
  const ownFiles = () => fs.readdirSync(data, { recursive: true }).filter((file) => /focus-studio[^/]*$/.test(file));

  await install(path.dirname(program));
  expect(ownFiles().sort()).toEqual([
    'applications/focus-studio.desktop',
    'focus-studio',
    'focus-studio/focus-studio',
    'icons/hicolor/256x256/apps/focus-studio.png',
    'mime/packages/focus-studio.xml',
  ]);
  expect(fs.readFileSync(`${data}/applications/focus-studio.desktop`, 'utf8')).toContain(
    String.raw`/my \\$data/focus-studio/focus-studio" %f`,
  );
  await install(`${data}/focus-studio`, '--remove');
  expect(ownFiles()).toEqual([]);
});
