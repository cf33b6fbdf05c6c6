import type { FileEstimate } from '../../../shared/files.ts';
import type { Forum } from '../../../shared/forum.ts';
import { parsePage } from '../page/parse.ts';
import { readThread } from '../page/posts/read-thread.ts';
import { forumCounts } from '../store/counts.ts';
import { fileCounts } from '../store/files.ts';
import { latestPageIds, loadPage } from '../store/pages.ts';
import type { Project } from '../store/project.ts';
import { filesOfPost } from './post-files.ts';

/** Read while the plan is shown, in a fraction of a second. */
const SAMPLE_PAGES = 40;
/** A guess, between an avatar and a photograph, until the forum has this many saved files to go by. */
const USUAL_FILE_BYTES = 200_000;
const TELLING_FILES = 50;

/** The files still to save, if `pagesLeft` more pages hold as many as the stored ones. Null if no thread is stored. */
export function estimateFiles(project: Project, { id, recipe }: Forum, pagesLeft: number): FileEstimate | null {
  const sample = latestPageIds(project, id, 'thread', SAMPLE_PAGES);
  if (!recipe || sample.length === 0) return null;
  const urls = new Set<string>();
  for (const pageId of sample) {
    const { html, url, servedAt } = loadPage(project, pageId);
    for (const post of readThread(parsePage(html, url), recipe.template, { servedAt, dates: recipe.dates }).posts)
      for (const file of filesOfPost({ ...post, url })) if (!file.isSmiley) urls.add(file.url);
  }
  const { saved, bytes, failed } = fileCounts(project, id);
  const all = (urls.size / sample.length) * (forumCounts(project, id).pages + pagesLeft);
  const files = Math.max(0, Math.round(all) - saved - failed);
  return { files, bytes: Math.round(files * (saved >= TELLING_FILES ? bytes / saved : USUAL_FILE_BYTES)) };
}
