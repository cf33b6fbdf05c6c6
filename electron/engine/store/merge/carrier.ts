// The project that is merged in is attached as `source`. It is a working copy, so a step may change it. In all the SQL
// of this folder, `theirs` is a row of the source and `own` one of the project. `map_TABLE (old, new, is_new)` gives
// each row of the source its number in the project.
import { countOf } from '../../../../shared/format.ts';
import { digest } from '../../digest.ts';
import { foldForIndex } from '../../text/index-terms.ts';
import type { Project } from '../project.ts';
import { NUMBERED_TABLES, REFERENCES } from './tables.ts';

/** SQL for some columns, in place of the source's values. */
type Values = Record<string, string>;

interface Column {
  name: string;
  notnull: 0 | 1;
}

/** SQL for the project's number of a row of the source. */
export const mapped = (table: string, id: string): string => `(SELECT new FROM map_${table} WHERE old = ${id})`;

/** SQL that is true if a row of the source was not in the project. */
export const isNew = (table: string, id: string): string => `(SELECT is_new FROM map_${table} WHERE old = ${id})`;

/** SQL for the rows that both hold, as `own` and `theirs`. */
export const paired = (table: string): string => `map_${table} AS map
  CROSS JOIN source.${table} AS theirs ON theirs.id = map.old AND NOT map.is_new
  CROSS JOIN main.${table} AS own ON own.id = map.new`;

/** Carries rows from the source into the project, with their references renumbered. The rows never pass through memory. */
export class Carrier {
  readonly project: Project;
  /** What could not be carried as it was. */
  readonly notes: string[] = [];

  constructor(project: Project) {
    this.project = project;
    for (const table of NUMBERED_TABLES)
      this.run(`CREATE TEMP TABLE map_${table} (old INTEGER PRIMARY KEY, new INTEGER UNIQUE, is_new INTEGER)`);
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.project.db.prepare(sql).run(...values).changes;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.project.db.prepare<unknown[], Row>(sql).all(...values);
  }

  /** `rows` is what follows FROM. */
  count(rows: string, ...values: unknown[]): number {
    return this.all<{ count: number }>(`SELECT count(*) AS count FROM ${rows}`, ...values)[0]?.count ?? 0;
  }

  /** Says something of a number of things, unless there are none. */
  note(count: number, noun: string, sentence: (things: string) => string): void {
    if (count > 0) this.notes.push(sentence(countOf(count, noun)));
  }

  /** SQL for a column of `theirs`, as the project is to hold it. 0 names no row, and stands for a deleted one where null cannot. */
  carried(table: string, { name, notnull }: Column): string {
    const target = name === 'id' || REFERENCES[name] === 'self' ? table : REFERENCES[name];
    if (!target) return `theirs."${name}"`;
    const unknown = notnull ? '0' : `iif(theirs.${name} = 0, 0, NULL)`;
    return `ifnull(${mapped(target, `theirs.${name}`)}, ${unknown})`;
  }

  /** Takes a row of the source and one of the project for the same. A row that has its partner already keeps that. */
  pair(table: string, old: number, own: number): void {
    this.run(`INSERT OR IGNORE INTO map_${table} VALUES (?, ?, 0)`, old, own);
  }

  /** The same for all rows that agree in these columns, and meet the condition. */
  pairBy(table: string, names: string[], condition = '1'): void {
    const equal = names.map((name) => `own.${name} = ${this.carried(table, { name, notnull: 0 })}`);
    this.run(`INSERT OR IGNORE INTO map_${table} SELECT theirs.id, own.id, 0
      FROM source.${table} AS theirs CROSS JOIN main.${table} AS own ON ${[...equal, condition].join(' AND ')}`);
  }

  /** Numbers the rows that have no partner. In a table that never had a row, they keep their own numbers. */
  numberRest(table: string, where = '1'): void {
    this.run(`WITH last (id) AS MATERIALIZED (SELECT max(ifnull((SELECT max(id) FROM main.${table}), 0),
        ifnull((SELECT seq FROM main.sqlite_sequence WHERE name = '${table}'), 0)))
      INSERT INTO map_${table}
      SELECT theirs.id, iif(last.id = 0, theirs.id, last.id + row_number() OVER (ORDER BY theirs.id)), 1
      FROM last, source.${table} AS theirs WHERE theirs.id NOT IN (SELECT old FROM map_${table}) AND ${where}`);
  }

  /** Inserts the source's rows; of a numbered table, those that are new. `onConflict` is what follows ON CONFLICT. */
  copy(
    table: string,
    { set = {}, where = '1', onConflict }: { set?: Values; where?: string; onConflict?: string } = {},
  ): number {
    const isNumbered = NUMBERED_TABLES.includes(table);
    const columns = this.#columnsOf(table).filter(({ name }) => name !== 'id' || isNumbered || set.id);
    return this.run(`INSERT INTO main.${table} (${columns.map(({ name }) => `"${name}"`)})
      SELECT ${columns.map((column) => set[column.name] ?? this.carried(table, column))}
      FROM source.${table} AS theirs WHERE ${isNumbered ? isNew(table, 'theirs.id') : 1} AND (${where})
      ${onConflict ? `ON CONFLICT ${onConflict}` : ''}`);
  }

  /** Pairs the rows that agree in these columns, and copies the rest. */
  carry(table: string, names: string[], set: Values = {}): void {
    this.pairBy(table, names);
    this.numberRest(table);
    this.copy(table, { set });
  }

  /** Gives the paired rows that meet a condition the source's values, but for the columns in `keep`. */
  replace(table: string, where: string, { set = {}, keep = [] }: { set?: Values; keep?: string[] } = {}): number {
    const columns = this.#columnsOf(table).filter(({ name }) => name !== 'id' && !keep.includes(name));
    return this.run(`UPDATE main.${table} AS own
      SET ${columns.map((column) => `"${column.name}" = ${set[column.name] ?? this.carried(table, column)}`)}
      FROM map_${table} AS map CROSS JOIN source.${table} AS theirs ON theirs.id = map.old
      WHERE own.id = map.new AND NOT map.is_new AND (${where})
        AND own.id IN (SELECT new FROM map_${table} WHERE NOT is_new)`);
  }

  #columnsOf(table: string): Column[] {
    return this.project.db.pragma(`main.table_info(${table})`) as Column[];
  }
}

/** Runs `work` in one transaction, with a working copy attached. Nothing else may use the project meanwhile. */
export async function withSource<Result>(
  project: Project,
  file: string,
  work: (carrier: Carrier) => Promise<Result>,
): Promise<Result> {
  const { db } = project;
  db.function('digest_of', { deterministic: true, varargs: true }, (...parts) => digest(...(parts as string[])));
  db.function('fold', { deterministic: true }, (text: string) => foldForIndex(text));
  db.prepare('ATTACH ? AS source').run(file);
  try {
    db.pragma('source.synchronous = OFF');
    db.exec('BEGIN');
    const result = await work(new Carrier(project));
    for (const name of db.prepare("SELECT name FROM temp.sqlite_schema WHERE type = 'table'").pluck().all())
      db.exec(`DROP TABLE temp.${name}`);
    db.exec('COMMIT');
    return result;
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
    db.exec('DETACH source');
  }
}

/** The wanted name, or else that with the first number after it, for which `fits` holds. */
export function firstName(wanted: string, fits: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${wanted} ${number}` : wanted;
    if (fits(name)) return name;
  }
}
