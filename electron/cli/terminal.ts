/** Crawled text may hold escape sequences, which a terminal would obey. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** A result, on standard output. */
export const print = (text: string): void => void process.stdout.write(`${printable(text)}\n`);

/** A message, on standard error. */
export const say = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

/** One Ctrl-C may arrive twice, from the terminal and through a launcher, so only a later signal is a second one. */
const SAME_SIGNAL_MS = 500;

/** Aborts on Ctrl-C, SIGTERM or a closed terminal, so that work can stop cleanly. A second signal ends the process at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  const names = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const interrupt = (): void => {
    controller.abort();
    setTimeout(() => {
      for (const name of names) process.off(name, interrupt);
    }, SAME_SIGNAL_MS).unref();
  };
  for (const name of names) process.on(name, interrupt);
  return controller.signal;
}

/** Rows as aligned columns. */
export function formatTable(rows: (string | number)[][]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, String(row[column] ?? '').length), 0),
  );
  const line = (row: (string | number)[]): string =>
    row.map((cell, column) => String(cell).padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
