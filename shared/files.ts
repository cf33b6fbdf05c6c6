/** Room for long recordings and manuals, but not for a disk image that someone linked to. */
export const DEFAULT_MAX_FILE_MEGABYTES = 100;
export const MEGABYTE = 2 ** 20;

/** Files are fetched from every host that posts name, or only from the forum's `own` site. */
export const FILE_HOSTS = ['all', 'own'] as const;

export interface FileSettings {
  /** Whether crawls and updates also save pictures and attachments. */
  files?: boolean;
  maxFileMegabytes?: number;
  fileHosts?: (typeof FILE_HOSTS)[number];
}

export interface SavedFile {
  id: number;
  url: string;
  name: string;
  /** Without parameters. */
  type: string;
  size: number;
  sha256: string;
}

export interface FileCounts {
  saved: number;
  bytes: number;
  waiting: number;
  /** Dead, refused, or past a limit. */
  failed: number;
}

export interface FailedFile {
  id: number;
  url: string;
  problem: string;
}

export interface FileEstimate {
  files: number;
  bytes: number;
}

/** Whether a browser shows this type as a picture. */
export const isPicture = (type: string): boolean =>
  /^image\/(?:png|jpeg|gif|webp|avif|bmp|x-icon|svg\+xml)$/.test(type);
