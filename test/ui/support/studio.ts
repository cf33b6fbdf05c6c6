import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/scratch.ts';
import { PATIENCE_MS, Studio } from './driver.ts';

export const eventually = (probe) => expect.poll(probe, { timeout: PATIENCE_MS });

/** The studio on a scratch project, unless `project` names one or is null. It quits when the test ends. */
export async function launchStudio(options = {}) {
  const userData = options.userData ?? scratchFolder();
  const studio = await Studio.launch({ project: path.join(userData, 'Test.focus'), ...options, userData });
  onTestFinished(async () => {
    await studio.quit();
    expect(studio.errors).toEqual([]);
  });
  return studio;
}

/** Quits, and starts again with the same user data, on whatever project the studio remembers. */
export async function relaunch(studio, options = {}) {
  await studio.quit();
  return launchStudio({ userData: studio.userData, project: null, ...options });
}

export async function expectAccessible(studio) {
  // Figures are dimmed on purpose while newer ones load.
  await eventually(() => studio.page.locator('.posts-figures[aria-busy="true"]').count()).toBe(0);
  expect(await studio.violations()).toEqual([]);
}
