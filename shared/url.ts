export const withoutFragment = (url: string): string => url.replace(/#.*/s, '');

/** A URL's host and port, the same with or without "www.". */
export const bareHostOf = (url: string): string => new URL(url).host.replace(/^www\./, '');
