import { printable } from './terminal.ts';

const BAR_CELLS = 24;
const CLEAR_LINE = '\r\x1b[2K';

/** A line on standard error that is rewritten in place. It shows only on a terminal. */
export const progressLine = {
  isShown: process.stderr.isTTY === true,

  show(text: string): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE + printable(text).slice(0, (process.stderr.columns || 80) - 1));
  },

  clear(): void {
    this.show('');
  },
};

export function bar(share: number): string {
  const filled = Math.round(Math.min(1, share || 0) * BAR_CELLS);
  return '█'.repeat(filled) + '░'.repeat(BAR_CELLS - filled);
}
