import Database from 'better-sqlite3';

/** Values by key, given back in the keys' byte order. They spill into a temporary file, so memory stays flat. */
export class SortedLines {
  readonly #db = new Database('').exec('CREATE TABLE lines (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID; BEGIN');
  readonly #insert = this.#db.prepare('INSERT OR IGNORE INTO lines VALUES (?, ?)');
  readonly #find = this.#db.prepare('SELECT 1 FROM lines WHERE key = ?');

  /** The first value for a key stays. */
  add(key: string, value: string): void {
    this.#insert.run(key, value);
  }

  has(key: string): boolean {
    return !!this.#find.get(key);
  }

  *entries(): Generator<[key: string, value: string]> {
    // No query stays open, so that it can be closed at any time.
    const select = this.#db
      .prepare<[string], [string, string]>('SELECT * FROM lines WHERE key > ? ORDER BY key LIMIT 500')
      .raw();
    for (let rows = select.all(''); rows.length > 0; rows = select.all(rows.at(-1)?.[0] ?? '')) yield* rows;
  }

  close(): void {
    this.#db.close();
  }
}
