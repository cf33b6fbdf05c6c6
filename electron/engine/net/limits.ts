/** For a body, after decompression. The longest real thread pages are a few megabytes. */
export const MAX_BODY_BYTES = 16 * 2 ** 20;

/** Of an error page or a robots.txt, only the start is read. RFC 9309 asks for 500 KiB or more. */
export const MAX_EXCERPT_BYTES = 512 * 2 ** 10;

/** Real chains, through a cookie check and a sign-on server, have five hops or so. */
export const MAX_REDIRECTS = 10;

/** A site that asks for a longer wait stops the work, which is better than looking stuck. */
export const MAX_RETRY_AFTER_MS = 15 * 60_000;

/** Of one page's "load more" or "next" button, which may never run out. */
export const MAX_PRESSES = 500;

/** How many hosts are remembered, so that a crawl of the open web does not grow. */
export const MAX_REMEMBERED_HOSTS = 1000;
/** Sites that set many cookies pass Node's default of 16 KB. */
export const MAX_HEADER_BYTES = 128 * 2 ** 10;
