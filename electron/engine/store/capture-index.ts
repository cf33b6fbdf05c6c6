import Database from 'better-sqlite3';

/** One address as a copy holds it at one time. */
export interface Capture {
  /** The address in the spelling that it is looked up by. */
  key: string;
  url: string;
  capturedAt: number;
  /** 0 for a revisit, until its content has been found. */
  status: number;
  isPage: 0 | 1;
  /** The same for equal contents. Null where the copy does not say. */
  digest: string | null;
  size: number;
  /** Where the bytes lie, in a form that only their reader knows. */
  place: string;
}

const COLUMNS = 'key, url, captured_at AS capturedAt, status, is_page AS isPage, digest, size, place';
const GOOD_PAGE = 'is_page AND status = 200';
/** Content under so many addresses is more likely a parked page or an error than any of them. */
const SHARED_BY = 3;
const ROWS_AT_A_TIME = 1000;

/** What a copy holds. It lies in a temporary file, so that a copy of any size takes the same memory. */
export class CaptureIndex {
  readonly #db = new Database('');
  readonly #statements = new Map<string, Database.Statement>();

  constructor() {
    this.#db.exec(`PRAGMA journal_mode = OFF;
      CREATE TABLE captures (id INTEGER PRIMARY KEY, key TEXT, url TEXT, captured_at INTEGER, status INTEGER,
        is_page INTEGER, digest TEXT, size INTEGER, place TEXT, refers_to TEXT);
      BEGIN`);
  }

  #sql<Row>(text: string): Database.Statement<unknown[], Row> {
    if (!this.#statements.has(text)) this.#statements.set(text, this.#db.prepare(text));
    return this.#statements.get(text) as Database.Statement<unknown[], Row>;
  }

  /** `refersTo` is the key under which a revisit's content was stored. */
  add(capture: Capture, refersTo: string | null = null): void {
    this.#sql(
      'INSERT INTO captures VALUES (NULL, @key, @url, @capturedAt, @status, @isPage, @digest, @size, @place, @refersTo)',
    ).run({ ...capture, refersTo });
  }

  /** Ends the adding. Gives the number of revisits whose content is nowhere in the copy. */
  seal(): number {
    const takeFrom = (original: string): string => `
      UPDATE captures SET (status, is_page, size, place) = (SELECT status, is_page, size, place ${original} LIMIT 1)
      WHERE status = 0 AND EXISTS (SELECT 1 ${original});`;
    const others = 'FROM captures AS other WHERE other.status BETWEEN 200 AND 299';
    this.#db.exec(`CREATE INDEX by_key ON captures (key, captured_at); CREATE INDEX by_digest ON captures (digest, key);
      CREATE INDEX by_place ON captures (place);
      ${takeFrom(`${others} AND other.digest = captures.digest`)}
      ${takeFrom(`${others} AND other.key = captures.refers_to AND other.captured_at <= captures.captured_at
        AND (other.digest IS NULL OR captures.digest IS NULL) ORDER BY other.captured_at DESC`)}
      COMMIT`);
    return this.#sql<number>('SELECT count(*) FROM captures WHERE status = 0').pluck().get() as number;
  }

  at(key: string, capturedAt: number): Capture | undefined {
    return this.#sql<Capture>(
      `SELECT ${COLUMNS} FROM captures WHERE key = ? AND captured_at = ? AND status = 200 ORDER BY size DESC`,
    ).get(key, capturedAt);
  }

  /** The latest capture of an address, leaving aside errors and what is too small or too common to be its page. */
  best(key: string): Capture | undefined {
    return this.#sql<Capture>(
      `SELECT ${COLUMNS} FROM captures WHERE key = ? AND status BETWEEN 200 AND 399
       ORDER BY status = 200 DESC,
         (SELECT count(*) FROM (SELECT DISTINCT key FROM captures AS other WHERE other.digest = captures.digest LIMIT ${SHARED_BY})) = ${SHARED_BY},
         2 * size >= max(size) OVER () DESC, captured_at DESC LIMIT 1`,
    ).get(key);
  }

  urlAt(place: string): string | undefined {
    return this.#sql<string>('SELECT url FROM captures WHERE place = ?').pluck().get(place);
  }

  /** The pages, by address and then by time, less those that show the same as the capture before. */
  *pages(): Generator<Capture> {
    const next = this.#sql<Capture>(
      `SELECT ${COLUMNS} FROM captures WHERE (key, captured_at) > (?, ?) AND ${GOOD_PAGE}
       ORDER BY key, captured_at LIMIT ${ROWS_AT_A_TIME}`,
    );
    let last: Capture | undefined;
    for (;;) {
      const rows = next.all(last?.key ?? '', last?.capturedAt ?? 0);
      if (rows.length === 0) return;
      for (const row of rows) {
        if (row.key !== last?.key || row.digest === null || row.digest !== last.digest) yield row;
        last = row;
      }
    }
  }

  close(): void {
    this.#db.close();
  }
}
