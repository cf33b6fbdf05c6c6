import { createRequire } from 'node:module';

// These are slow to load, and most crawls never need them, so each is loaded at its first use. They are
// `dependencies`, which the bundle leaves on disk.
const loadNow = createRequire(import.meta.url);

export const chardet = (): typeof import('chardet') => loadNow('chardet');
export const tldts = (): typeof import('tldts') => loadNow('tldts');
export const re2js = (): typeof import('re2js') => loadNow('re2js');
