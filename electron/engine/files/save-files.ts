import { DEFAULT_MAX_FILE_MEGABYTES, MEGABYTE } from '../../../shared/files.ts';
import type { RequestLine } from '../../../shared/forum.ts';
import { type RequestReport, runCrawl } from '../crawl/loop.ts';
import { FetchError } from '../net/errors.ts';
import type { Source } from '../sources/source.ts';
import { dropDrafts } from '../store/file-contents.ts';
import { FileQueue } from '../store/file-queue.ts';
import { getForum } from '../store/forums.ts';
import type { Project } from '../store/project.ts';
import { siteOf } from '../url/url.ts';
import { type FileLease, FilesPolicy } from './files-policy.ts';
import { type FileSearch, findFiles } from './find-files.ts';

/** Each host takes only its own few, so dozens may hang before any other waits. Each holds one chunk in memory. */
const MAX_DOWNLOADS = 96;

export interface SaveFilesOptions extends Pick<FileSearch, 'isForumPage' | 'signal'> {
  /** Also the stylesheets, fonts and icons of the stored pages. */
  withDesign: boolean;
  /** Also asks again for the files that were gone. Other failures are always tried again. */
  retriesDead: boolean;
  onRequest?(line: RequestLine): void;
  onOffline?(isOffline: boolean): void;
}

const lineOf = ({ lease, page, error }: RequestReport<FileLease>): RequestLine => ({
  at: Date.now(),
  url: lease.url,
  kind: 'file',
  status: page?.status ?? (error instanceof FetchError ? (error.status ?? null) : null),
  bytes: lease.draft?.size ?? 0,
  elapsedMs: page?.elapsedMs ?? 0,
  wasCached: false,
  error: error?.message ?? null,
});

/** Saves the files that a forum's stored posts and pages show, from any source. What is saved is never asked for again. */
export async function saveFiles(
  project: Project,
  source: Source,
  forumId: number,
  options: SaveFilesOptions,
): Promise<void> {
  const { withDesign, signal, onRequest, onOffline } = options;
  const forum = getForum(project, forumId);
  const { maxFileMegabytes = DEFAULT_MAX_FILE_MEGABYTES, fileHosts } = forum.settings;
  const home = forum.entryUrl ?? forum.startUrl;
  const queue = new FileQueue(project, forumId);
  project.transaction(() => {
    dropDrafts(project, forumId);
    const wasCutShort = queue.waitingHosts(withDesign).length > 0;
    if (options.retriesDead && !wasCutShort) queue.retry('dead');
    queue.retry('failed');
  });
  await findFiles({ ...options, project, forum, queue });

  const isAllowedHost = (url: string): boolean => fileHosts !== 'own' || siteOf(url) === siteOf(home);
  const maxBytes = Math.round(maxFileMegabytes * MEGABYTE);
  const policy = new FilesPolicy({ project, forumId, queue, home, maxBytes, withDesign, isAllowedHost }, source);
  await runCrawl({
    ...{ project, policy, source: policy, signal, onOffline, maxInFlight: MAX_DOWNLOADS },
    onRequestDone: (report) => onRequest?.(lineOf(report)),
  });
}
