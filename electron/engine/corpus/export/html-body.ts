import type { SavedFile } from '../../../../shared/files.ts';
import { formatBytes } from '../../../../shared/format.ts';
import { escapeHtml } from '../../../../shared/markup.ts';
import type { BodyNode } from '../../../../shared/post-body.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import { bodyOf, unshownAttachments } from '../post-body.ts';
import { type CopiedFiles, opensHarmlessly } from './html-files.ts';
import { bodyHtml, webLink } from './markup.ts';

/** What of the web a copy holds itself. */
export interface Holdings {
  files: CopiedFiles;
  saved(url: string): SavedFile | undefined;
  /** The address within the copy of a post, thread or board. */
  pageFor(url: string): string | null;
}

function fileLink({ files }: Holdings, file: SavedFile, content: string): string {
  const download = opensHarmlessly(file) ? '' : ` download="${escapeHtml(file.name)}"`;
  return `<a href="${files.addressOf(file)}"${download}>${content}</a>`;
}

export function pictureHtml(files: CopiedFiles, file: SavedFile, alt: string, className?: string): string | null {
  const source = files.sourceOf(file);
  return (
    source && `<img src="${source}" alt="${escapeHtml(alt)}"${className ? ` class="${className}"` : ''} loading="lazy">`
  );
}

function heldHtml(node: BodyNode, holdings: Holdings, isInLink = false): string | undefined {
  if (typeof node === 'string') return undefined;
  if (node.kind === 'media' && node.file) {
    const picture = pictureHtml(holdings.files, node.file, node.label, node.isSmiley ? 'smiley' : undefined);
    const content = picture ?? `[${escapeHtml(node.label)}]`;
    return isInLink || node.isSmiley ? content : fileLink(holdings, node.file, content);
  }
  if (node.kind !== 'link') return undefined;
  const content = bodyHtml(node.children, (child) => heldHtml(child, holdings, true));
  if (node.file) return fileLink(holdings, node.file, content);
  const page = holdings.pageFor(node.url);
  return page ? `<a href="${escapeHtml(page)}">${content}</a>` : webLink(node.url, content);
}

function attachmentHtml(url: string, holdings: Holdings): string {
  const file = holdings.saved(url);
  if (!file) return `<p>${webLink(url, `Attachment: ${escapeHtml(url)}`)}</p>`;
  const picture = pictureHtml(holdings.files, file, file.name) ?? '';
  const link = fileLink(holdings, file, `${picture}<bdi>${escapeHtml(file.name)}</bdi>`);
  return `<p class="attachment">${link} <small><bdi>${formatBytes(file.size)}</bdi></small></p>`;
}

/** A post's body and attachments, with its files and its links to the forum kept within the copy. */
export function copiedBodyHtml(row: PostRow, holdings: Holdings): string {
  const body = bodyOf(row, holdings.saved);
  const attachments = unshownAttachments(row, body).map((url) => attachmentHtml(url, holdings));
  return bodyHtml(body, (node) => heldHtml(node, holdings)) + attachments.join('');
}
