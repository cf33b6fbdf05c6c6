import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../../electron/engine/paths.ts';
import { withProject } from '../../electron/engine/store/project.ts';
import { FULL_SPEED, timedFocus } from './timed-focus.ts';

const LAB = path.join(packageRoot, '..', 'shared', 'lab');

/** The project file over the HTML that it holds, for a site recorded in the lab; null where there is no lab. */
export async function measureFileShare(folder: string, site: string): Promise<number | null> {
  if (!fs.existsSync(LAB)) return null;
  const { serve } = await import(pathToFileURL(path.join(LAB, 'serve.mjs')).href);
  const replay: { entryUrl: string; close(): Promise<void> } = await serve(path.join(LAB, 'sites', site));
  const file = path.join(folder, `${site}.focus`);
  await timedFocus('crawl', replay.entryUrl, '--project', file, ...FULL_SPEED).finally(replay.close);
  const htmlBytes = await withProject(file, 'read', (project) =>
    project.sql<number>('SELECT sum(size) FROM pages').pluck().get(),
  );
  return fs.statSync(file).size / (htmlBytes ?? 0);
}
