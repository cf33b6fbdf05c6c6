import fs from 'node:fs';
import path from 'node:path';
import { isPicture, type SavedFile } from '../../../../shared/files.ts';
import { contentChunks, wholeContent } from '../../store/file-contents.ts';
import type { Project } from '../../store/project.ts';
import { writeFile } from './destination.ts';

/** Types that no browser runs as a page, and no server as a program. Every other file ends in `.bin`. */
const HARMLESS_ENDINGS: Record<string, string> = {
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'image/gif': 'gif',
  'image/webp': 'webp',
  'image/avif': 'avif',
  'image/bmp': 'bmp',
  'image/x-icon': 'ico',
  'application/pdf': 'pdf',
  'audio/mpeg': 'mp3',
  'video/mp4': 'mp4',
  'video/webm': 'webm',
};
/** Opened from disk, a file keeps its ending whatever the link says, so documents and archives keep theirs. */
const HARMLESS_NAME = /\.(zip|7z|rar|gz|txt|csv|docx?|xlsx?|pptx?|od[tsp]|epub|wav|ogg|flac|mov|tiff?|heic)$/i;
/** A drawing is written into each page that shows it. */
const MAX_DRAWING_BYTES = 256 * 2 ** 10;

export const opensHarmlessly = ({ type }: SavedFile): boolean => Object.hasOwn(HARMLESS_ENDINGS, type);

/** The saved files that a copy's pages use, named by their hash. */
export class CopiedFiles {
  readonly #project: Project;
  readonly #used = new Map<string, string>();

  constructor(project: Project) {
    this.#project = project;
  }

  get count(): number {
    return this.#used.size;
  }

  /** From a page one folder down. */
  addressOf(file: SavedFile): string {
    const { sha256, name, type } = file;
    const ending = opensHarmlessly(file) ? HARMLESS_ENDINGS[type] : HARMLESS_NAME.exec(name)?.[1]?.toLowerCase();
    const place = `files/${sha256.slice(0, 2)}/${sha256}.${ending ?? 'bin'}`;
    this.#used.set(place, sha256);
    return `../${place}`;
  }

  /** What an `<img>` shows it by. An SVG may hold scripts, so it never has an address that opens as one. */
  sourceOf(file: SavedFile): string | null {
    if (!isPicture(file.type)) return null;
    if (opensHarmlessly(file)) return this.addressOf(file);
    if (file.size > MAX_DRAWING_BYTES) return null;
    return `data:${file.type};base64,${wholeContent(this.#project, file.sha256).toString('base64')}`;
  }

  async write(folder: string, signal?: AbortSignal): Promise<void> {
    for (const [place, sha256] of this.#used) {
      fs.mkdirSync(path.dirname(path.join(folder, place)), { recursive: true });
      await writeFile(path.join(folder, place), contentChunks(this.#project, sha256), signal);
    }
  }
}
