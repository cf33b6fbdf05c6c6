import { type Command, Option } from 'commander';
import { DEFAULT_MAX_FILE_MEGABYTES, FILE_HOSTS, type FileCounts, type FileSettings } from '../../../shared/files.ts';
import { countOf, formatBytes, formatCount } from '../../../shared/format.ts';
import type { CrawlArgs } from '../../engine/api/crawl.ts';
import { positiveInteger } from '../arguments.ts';

export interface FileFlags extends Omit<FileSettings, 'maxFileMegabytes'> {
  maxFileSize?: number;
  design?: boolean;
}

export const addFileOptions = (command: Command): Command =>
  command
    .option('--files', 'also save pictures, attachments, avatars and smilies, now and in later runs')
    .option('--no-files', 'stop saving files; those that are saved stay')
    .addOption(
      new Option('--design', 'as --files, with the stylesheets and icons of pages that were crawled earlier').implies({
        files: true,
      }),
    )
    .option('--max-file-size <MB>', `leave out larger files (default: ${DEFAULT_MAX_FILE_MEGABYTES})`, positiveInteger)
    .addOption(
      new Option('--file-hosts <which>', 'save files from all hosts (the default), or the forum’s own').choices(
        FILE_HOSTS,
      ),
    );

export const fileArgs = ({ files, design, maxFileSize, fileHosts }: FileFlags): CrawlArgs => ({
  files,
  design,
  maxFileMegabytes: maxFileSize,
  fileHosts,
});

export const describeFiles = ({ saved, bytes, waiting, failed }: FileCounts): string =>
  [
    `${countOf(saved, 'file')} saved (${formatBytes(bytes)})`,
    waiting && `${formatCount(waiting)} waiting`,
    failed && `${formatCount(failed)} not saved`,
  ]
    .filter(Boolean)
    .join(', ');
