export const DEFAULT_DELAY_SECONDS = 1;
export const DEFAULT_CONCURRENCY = 4;
export const DEFAULT_TIMEOUT_SECONDS = 30;

/** A day, for a delay or a time limit. More is a mistake, such as milliseconds given for seconds. */
export const MAX_SECONDS = 86_400;
/** More connections than this to one host are an attack, not a crawl. */
export const MAX_CONCURRENCY = 64;
