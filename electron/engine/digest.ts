import { hash } from 'node:crypto';

/** 64 bits: a clash is unlikely below a hundred million items. */
const HEX_DIGITS = 16;

/** A short, stable digest. Exported ids are made with it, so it never changes. */
export const digest = (...parts: (string | null)[]): string =>
  hash('sha256', JSON.stringify(parts)).slice(0, HEX_DIGITS);
