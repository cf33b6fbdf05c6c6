import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { userAgent } from '../../electron/engine/net/user-agent.ts';
import { elementAt, pathsOf } from '../../electron/engine/page/element-paths.ts';
import { parsePage } from '../../electron/engine/page/parse.ts';
import { scratchFile } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { until } from './support/driver.ts';
import { eventually, launchStudio } from './support/studio.ts';

/** Shows `url` in the embedded browser, and records what the window hears of it. */
async function browse(studio, url) {
  await studio.page.evaluate(() => {
    window.heard = [];
    window.studio.onEvents((events) => window.heard.push(...events));
  });
  await studio.call('browser.place', { bounds: { x: 240, y: 0, width: 900, height: 700 } });
  await studio.call('browser.open', { address: url });
  const heard = async (name) =>
    (await studio.page.evaluate(() => window.heard))
      .filter((event) => event.name === name)
      .map((event) => event.payload);
  return { page: await studio.browserPage(url), heard };
}

test('a page in the embedded browser gets nothing of the app or the machine, and no window holds up quitting', async () => {
  const localFile = pathToFileURL(scratchFile('notes.html', '<p>private</p>')).href;
  const agents = new Set();
  const site = await serve((path, request) => {
    agents.add(request.headers['user-agent']);
    if (path === '/to-file') return { status: 302, headers: { location: localFile } };
    if (path === '/download') return { headers: { 'content-disposition': 'attachment; filename=a.txt' }, body: 'a' };
    return {
      headers: { 'set-cookie': 'seen=1' },
      body: `<a href="/download">download</a> <a href="/other" target="_blank">new window</a>
        <a href="made-up-scheme:hello">scheme</a> <a href="/to-file">redirect</a>`,
    };
  });
  const studio = await launchStudio();
  const { page, heard } = await browse(studio, `${site.origin}/start`);

  const reach = await page.evaluate(() => [typeof require, typeof process, typeof window.studio, typeof ipcRenderer]);
  expect(reach).toEqual(['undefined', 'undefined', 'undefined', 'undefined']);
  const facts = await studio.app.evaluate(async ({ session, webContents }, origin) => {
    const contents = webContents.getAllWebContents().find((one) => one.getURL().startsWith(origin));
    const { sandbox, contextIsolation, nodeIntegration } = contents.getLastWebPreferences();
    const cookiesIn = async (jar) => (await jar.cookies.get({ url: origin })).length;
    const cookies = { own: await cookiesIn(contents.session), app: await cookiesIn(session.defaultSession) };
    return { sandbox, contextIsolation, nodeIntegration, cookies };
  }, site.origin);
  expect(facts).toEqual({ sandbox: true, contextIsolation: true, nodeIntegration: false, cookies: { own: 1, app: 0 } });
  expect([...agents]).toEqual([userAgent()]);

  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  expect(await page.evaluate(async () => (await navigator.permissions.query({ name: 'geolocation' })).state)).toBe(
    'denied',
  );
  expect(await page.evaluate(() => window.open('/pop-up'))).toBeNull();
  await page.getByText('new window').click();
  await page.waitForURL(`${site.origin}/other`);

  await studio.app.evaluate(({ session, webContents }, origin) => {
    const contents = webContents.getAllWebContents().find((one) => one.getURL().startsWith(origin));
    globalThis.refused = [];
    const record = (what) => (event) => globalThis.refused.push([what, event.defaultPrevented]);
    session.fromPartition('persist:browser').once('will-download', record('download'));
    contents.on('will-frame-navigate', (event) => event.url.startsWith('made-up') && record('scheme')(event));
  }, site.origin);
  const refused = () => studio.app.evaluate(() => globalThis.refused);
  await page.evaluate(() => document.links[0].click());
  await eventually(refused).toEqual([['download', true]]);
  await page.evaluate(() => document.links[2].click());
  await eventually(refused).toContainEqual(['scheme', true]);

  await expect(studio.call('browser.open', { address: localFile })).rejects.toThrow('is not a web address');
  await studio.call('browser.open', { address: `${site.origin}/to-file` });
  const failed = await until(async () => (await heard('browser.changed')).find((state) => state.problem));
  expect(failed.problem).toBe('Only http and https pages open here.');
  expect(site.requests).not.toContain('/pop-up');
  expect(studio.app.windows().map((one) => one.url())).not.toContain(localFile);

  await studio.call('browser.close');
  await studio.call('browser.open', { address: `${site.origin}/closing` });
  await (await studio.browserPage('/closing')).evaluate(() => setTimeout(() => window.close()));
  await eventually(async () => (await heard('browser.changed')).at(-1).problem).toBe('The page closed itself.');
  await studio.call('browser.go', { to: 'reload' });
  await eventually(async () => (await heard('browser.changed')).at(-1).problem).toBeNull();

  // As a crawl that runs scripts does, at any moment.
  await studio.app.evaluate(({ BrowserWindow }) => {
    const openHidden = () => Object.assign(globalThis, { hidden: new BrowserWindow({ show: false }) });
    BrowserWindow.getAllWindows()[0].once('close', () => setImmediate(openHidden));
  });
  const logged = [];
  studio.app.process().stderr.on('data', (chunk) => logged.push(chunk));
  await studio.quit();
  expect(logged.join('')).not.toContain('Quitting did not end in time');
});

test('the overlay marks a page, and reports picks and keys that the page cannot forge', async () => {
  const html = `<div id="list"><table><tr><td><a href="/t/1#last"><b>First</b></a></td></tr>
    <tr><td><a href="/t/2">Second</a></td></tr></table></div><input aria-label="Search" autofocus>`;
  const site = await serve(() => ({ headers: { 'content-security-policy': "default-src 'none'" }, body: html }));
  const url = `${site.origin}/board`;
  const parsed = parsePage(html, url);
  const rows = parsed.elements.filter((element) => element.name === 'tr');
  const studio = await launchStudio();
  const { page, heard } = await browse(studio, url);

  await studio.call('browser.overlay', {
    url,
    outlines: [{ paths: [pathsOf(parsed)(rows[1])], hue: 'green', label: 'record' }],
    links: [{ url: `${site.origin}/t/1`, hue: 'blue', badge: 'Thread' }],
    pick: 'element',
    keys: ['1', '2', '3'],
  });
  await page.getByText('record').waitFor();
  await eventually(() => page.evaluate(() => document.activeElement.localName)).toBe('body');
  const box = await page.locator('focus-overlay div').first().boundingBox();
  expect(box.y).toBeCloseTo((await page.locator('tr').last().boundingBox()).y, 0);
  const badges = await page.evaluate(() =>
    [...document.links].map((link) => getComputedStyle(link, '::after').content),
  );
  expect(badges).toEqual(['"Thread"', 'none']);

  await page.evaluate(() => {
    document.querySelector('table').click();
    dispatchEvent(new KeyboardEvent('keydown', { key: '3' }));
  });
  await page.getByText('First').click();
  const picks = await until(async () => (await heard('browser.picked')).length > 0 && heard('browser.picked'));
  expect(picks).toMatchObject([{ pageUrl: url, text: 'First', linkUrl: `${site.origin}/t/1` }]);
  expect(elementAt(parsed, picks[0].path).name).toBe('b');
  expect(site.requests).not.toContain('/t/1');

  await page.getByLabel('Search').press('1');
  expect(await page.getByLabel('Search').inputValue()).toBe('1');
  await page.getByLabel('Search').blur();
  await page.keyboard.press('2');
  await eventually(() => heard('browser.key')).toEqual([{ key: '2' }]);
});

test('the studio’s own window runs no foreign code, reaches no server, and has its calls checked', async () => {
  const site = await serve(() => 'window.wasRun = true');
  const studio = await launchStudio();
  const { page } = studio;

  const blocked = await page.evaluate(async (origin) => {
    const directives = new Set();
    addEventListener('securitypolicyviolation', (event) => directives.add(event.effectiveDirective));
    const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
    add('script', { textContent: 'window.wasRun = true' });
    add('script', { src: `${origin}/script.js` });
    add('img', { src: `${origin}/picture.png` });
    add('iframe', { src: `${origin}/frame` });
    await fetch(`${origin}/data`).catch(() => {});
    while (directives.size < 4) await new Promise((resolve) => setTimeout(resolve, 20));
    return [...directives].sort();
  }, site.origin);
  expect(blocked).toEqual(['connect-src', 'frame-src', 'img-src', 'script-src-elem']);
  expect(await page.evaluate(() => [window.wasRun, typeof require, window.open('about:blank')])).toEqual([
    undefined,
    'undefined',
    null,
  ]);

  const navigation = studio.app.evaluate(
    ({ BrowserWindow }) =>
      new Promise((resolve) => {
        BrowserWindow.getAllWindows()[0].webContents.once('will-navigate', (event) => resolve(event.defaultPrevented));
      }),
  );
  await studio.call('app.state');
  await page.evaluate((origin) => location.assign(origin), site.origin);
  expect(await navigation).toBe(true);
  expect(site.requests).toEqual([]);

  const unchosen = scratchFile('other.focus');
  await expect(studio.call('constructor')).rejects.toThrow('There is no channel constructor.');
  await expect(studio.call('app.copyText', { text: 7 })).rejects.toThrow('The text is not valid');
  await expect(studio.call('app.openInSystemBrowser', { url: pathToFileURL(unchosen).href })).rejects.toThrow(
    'The url is not valid',
  );
  await expect(studio.call('project.open', { file: unchosen })).rejects.toThrow('was not chosen in a file dialog');
  expect(fs.existsSync(unchosen)).toBe(false);

  // Should another page ever get into the window, the bridge is of no use to it.
  await studio.app.evaluate(
    ({ BrowserWindow }, origin) => BrowserWindow.getAllWindows()[0].loadURL(origin),
    site.origin,
  );
  await expect(studio.call('app.state')).rejects.toThrow('Only the studio’s own page may call the app.');
});
