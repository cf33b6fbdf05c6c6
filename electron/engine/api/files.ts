import { FocusError } from '../../../shared/errors.ts';
import { type FileCounts, isPicture } from '../../../shared/files.ts';
import { writeFile, writeWhole } from '../corpus/export/destination.ts';
import { type SaveFilesOptions, saveFiles } from '../files/save-files.ts';
import { Router } from '../forum/recipe/router.ts';
import type { Source } from '../sources/source.ts';
import { contentChunks, wholeContent } from '../store/file-contents.ts';
import { failedFiles, fileCounts, type StoredFile, savedFileById } from '../store/files.ts';
import { getForum, updateForum } from '../store/forums.ts';
import type { Project } from '../store/project.ts';

export { estimateFiles } from '../files/estimate.ts';
export { failedFiles, fileCounts };

/** Saves the files of a forum's stored posts and pages. Until that has ended, the forum is unfinished. */
export async function saveForumFiles(
  project: Project,
  source: Source,
  forumId: number,
  options: Omit<SaveFilesOptions, 'isForumPage'>,
): Promise<FileCounts> {
  const { recipe, state } = getForum(project, forumId);
  const router = recipe && new Router(recipe);
  updateForum(project, forumId, { state: 'unfinished' });
  await saveFiles(project, source, forumId, { ...options, isForumPage: (url) => !!router?.route(url) });
  updateForum(project, forumId, { state });
  return fileCounts(project, forumId);
}

function savedFile(project: Project, id: number): StoredFile {
  const file = savedFileById(project, id);
  if (!file) throw new FocusError('This file is no longer in the project.');
  return file;
}

/** A `data:` address, which a window can show in an `<img>` and cannot open as a page. */
export function pictureData(project: Project, fileId: number): string {
  const { type, sha256, name } = savedFile(project, fileId);
  if (!isPicture(type)) throw new FocusError(`${name} is not a picture.`);
  return `data:${type};base64,${wholeContent(project, sha256).toString('base64')}`;
}

export function writeSavedFile(project: Project, fileId: number, out: string): Promise<void> {
  const { sha256 } = savedFile(project, fileId);
  return writeWhole(out, { isFolder: false, projectFile: project.file }, (place) =>
    writeFile(place, contentChunks(project, sha256)),
  );
}
