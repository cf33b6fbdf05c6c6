import fs from 'node:fs';
import { expect, test } from 'vitest';
import { demoForum } from '../../support/demo.ts';
import { serve } from '../../support/serve.ts';
import { hurry, learnFirstForum, paste, settledIn, stateShown, statusOf, tile } from '../support/forums.ts';
import { eventually, expectAccessible, launchStudio, relaunch } from '../support/studio.ts';

test('the user signs in by hand, and the crawl goes on in that session, also after a restart', async () => {
  const demo = await demoForum('slugs', { posts: 60 });
  demo.members.isRequired = true;
  // A cookie that ends with the browser, as many forums set.
  let secret = '';
  demo.intercept = async (_path, { usual }) => {
    const reply = await usual();
    const cookie = reply.headers?.['set-cookie'];
    if (!cookie) return reply;
    secret = cookie.match(/=([^;]+)/)[1];
    return { ...reply, headers: { ...reply.headers, 'set-cookie': cookie.replace(/; Max-Age=\d+/, '') } };
  };
  let studio = await launchStudio();
  const { project } = studio;
  await paste(studio, demo.entryUrl);
  await hurry(studio);
  await stateShown(studio, 'Needs sign-in');
  await expectAccessible(studio);

  await studio.button('Sign in…').click();
  const site = await studio.browserPage(demo.origin);
  await site.locator('[name=username]').fill(demo.members.username);
  await site.locator('[name=password]').fill(demo.members.password);
  await site.locator('[name=password]').press('Enter');
  await site.getByText('Log out').waitFor();
  await expectAccessible(studio);
  await studio.button('I am signed in').click();
  await stateShown(studio, 'Ready');

  studio = await relaunch(studio);
  await studio.show(demo.name, 'Crawl');
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Done');
  expect(await tile(studio, 'Posts')).toBe(demo.truth.postCount);
  expect(demo.members.actions).toEqual([]);

  await studio.button('More for this forum').click();
  await studio.page.getByRole('menuitem', { name: 'Sign out of the site' }).click();
  await studio.page.getByText('Signed out of').waitFor();
  await studio.button('Update').click();
  await stateShown(studio, 'Needs sign-in');
  await studio.quit();
  expect(secret).not.toBe('');
  expect(fs.readFileSync(project).includes(secret)).toBe(false);
});

test('a challenge is answered by hand, and stops the work if it comes back', async () => {
  const demo = await demoForum('tables', { posts: 60 });
  const studio = await launchStudio();
  await learnFirstForum(studio, demo.entryUrl);
  await studio.show(demo.name, 'Crawl');
  demo.challenge.raise();
  await studio.button('Start crawl').click();
  await studio.button('Open the page…').click();
  const site = await studio.browserPage(demo.origin);

  // The native view gives way to a dialog, and comes back after it.
  const isViewShown = () =>
    studio.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].contentView.children.at(-1).getVisible(),
    );
  await eventually(isViewShown).toBe(true);
  await studio.button('Settings').click();
  await eventually(isViewShown).toBe(false);
  await studio.page.keyboard.press('Escape');
  await eventually(isViewShown).toBe(true);

  await site.getByRole('button', { name: 'I am human' }).click();
  await site.getByText(demo.name).first().waitFor();
  await studio.button('I have answered').click();
  await stateShown(studio, 'Done');
  expect(await tile(studio, 'Posts')).toBe(demo.truth.postCount);

  demo.challenge.raise();
  await studio.button('Update').click();
  await studio.page.getByText('The challenge came back.').waitFor();
  expect(demo.challenge.answers).toBe(1);
});

test('robots.txt stops the work until the site’s owner sets it aside, and the contact is sent', async () => {
  const demo = await demoForum('questions', { posts: 60 });
  const agents = new Set();
  demo.intercept = (path, { request }) => {
    agents.add(request.headers['user-agent']);
    return path === '/robots.txt'
      ? { status: 200, headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow: /' }
      : undefined;
  };
  const studio = await launchStudio();
  await studio.chooseMenu('Settings…');
  const contact = studio.page.getByRole('textbox', { name: 'Contact address' });
  await contact.fill('not an address');
  await contact.press('Enter');
  await studio.page.getByText('The contact must be an e-mail or web address').waitFor();
  await expectAccessible(studio);
  await contact.fill('archive@example.org');
  await contact.press('Enter');
  await contact.waitFor({ state: 'detached' });

  await paste(studio, demo.entryUrl);
  await hurry(studio);
  await stateShown(studio, 'Not allowed');
  await studio.button('I own this site…').click();
  await studio.button('I have the right to').click();
  const { robotsOverriddenAt } = await settledIn(studio, 1, 'ready');
  expect(Date.parse(robotsOverriddenAt)).toBeGreaterThan(0);
  expect([...agents]).toEqual([expect.stringContaining('+archive@example.org')]);
});

test('running the scripts is offered when plain pages come back empty', async () => {
  const demo = await demoForum('slugs', { posts: 60 });
  demo.intercept = async (_path, { usual }) => {
    const reply = await usual();
    const body = String(reply.body).match(/<body[^>]*>(.*)<\/body>/s)?.[1];
    if (!body) return reply;
    const script = `document.getElementById('app').innerHTML = ${JSON.stringify(body).replaceAll('<', '\\u003c')}`;
    return { ...reply, body: String(reply.body).replace(body, () => `<div id="app"></div><script>${script}</script>`) };
  };
  const studio = await launchStudio();
  await paste(studio, demo.entryUrl);
  await hurry(studio);
  await studio.button('Run its scripts').click();
  await stateShown(studio, 'Ready');
  expect(await statusOf(studio, 1)).toMatchObject({ hasRules: true, settings: { render: true } });
});

test('signing in on the Rules tab counts', async () => {
  const demo = await demoForum('slugs', { posts: 60 });
  const studio = await launchStudio();
  await learnFirstForum(studio, demo.entryUrl);
  demo.members.isRequired = true;
  await studio.show(demo.name, 'Rules');
  const site = await studio.browserPage(demo.origin);
  await site.reload();
  await site.locator('[name=username]').click();
  await site.locator('[name=username]').fill(demo.members.username);
  await site.locator('[name=password]').fill(demo.members.password);
  await site.locator('[name=password]').press('Enter');
  await studio.page.getByText('Signed in to').waitFor();

  await studio.show(demo.name, 'Crawl');
  await studio.button('Start crawl').click();
  await stateShown(studio, 'Done');
  expect(await tile(studio, 'Posts')).toBe(demo.truth.postCount);
});

test('a password that the site asks for is typed once, and saved nowhere', async () => {
  const demo = await demoForum('tables', { posts: 60 });
  const front = await serve(async (path, { headers }) => {
    if (headers.authorization !== `Basic ${btoa('ada:marigold')}`)
      return { status: 401, headers: { 'www-authenticate': 'Basic realm="Club"' }, body: '' };
    const answer = await fetch(demo.origin + path);
    const body = Buffer.from(await answer.arrayBuffer())
      .toString('latin1')
      .replaceAll(demo.origin, front.origin);
    return {
      status: answer.status,
      headers: { 'content-type': answer.headers.get('content-type') },
      body: Buffer.from(body, 'latin1'),
    };
  });
  const studio = await launchStudio();
  await paste(studio, demo.entryUrl.replace(demo.origin, front.origin));
  await hurry(studio);
  // The page on the Rules tab asks first.
  await studio.page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await studio.button('Sign in…').click();
  await studio.page.getByRole('textbox', { name: 'Name' }).fill('ada');
  await studio.page.getByLabel('Password', { exact: true }).fill('marigold');
  await studio.page.keyboard.press('Enter');
  await (await studio.browserPage(front.origin)).getByText(demo.name).first().waitFor();
  await studio.button('I am signed in').click();
  await stateShown(studio, 'Ready');
  await studio.quit();
  expect(fs.readFileSync(studio.project).includes('marigold')).toBe(false);
});
