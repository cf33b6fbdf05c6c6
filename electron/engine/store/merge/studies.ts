// What belongs to a project as a whole: its saved searches, labels, page model and pseudonym key.
import { isDeepStrictEqual } from 'node:util';
import type { Comparison, Search } from '../../../../shared/search.ts';
import { allSavedSearches } from '../saved-searches.ts';
import { type Carrier, firstName } from './carrier.ts';

const FILTER_TABLES = {
  forumId: 'forums',
  boardId: 'boards',
  threadId: 'threads',
  memberId: 'members',
  codeId: 'codes',
} satisfies Record<Exclude<Extract<keyof Search, `${string}Id`>, 'afterId'>, string>;

/** A filter by something that was deleted must go on finding nothing. */
const NO_ROW = Number.MAX_SAFE_INTEGER;

function renumbered(carrier: Carrier, search: Search): Search {
  const filters = Object.entries(FILTER_TABLES).flatMap(([name, table]) => {
    const id = search[name as keyof typeof FILTER_TABLES];
    return id
      ? [[name, carrier.all<{ new: number }>(`SELECT new FROM map_${table} WHERE old = ?`, id)[0]?.new ?? NO_ROW]]
      : [];
  });
  return { ...search, ...Object.fromEntries(filters) };
}

/** `lastOwnPostId` is the project's latest post before the merge, up to which a search that is carried counts as read. */
export function carrySearches(carrier: Carrier, lastOwnPostId: number): void {
  const rows = carrier.all<{ name: string; search: string; compared: string }>('SELECT * FROM source.saved_searches');
  for (const row of rows) {
    const search = renumbered(carrier, JSON.parse(row.search));
    const compared = (JSON.parse(row.compared) as Comparison[]).map((line) => ({
      ...line,
      change: renumbered(carrier, line.change),
    }));
    const own = new Map(allSavedSearches(carrier.project).map((saved) => [saved.name, [saved.search, saved.compared]]));
    const name = firstName(row.name, (one) => !own.has(one) || isDeepStrictEqual(own.get(one), [search, compared]));
    if (name !== row.name) carrier.notes.push(`The source's saved search "${row.name}" is called "${name}" here.`);
    carrier.run(
      `INSERT OR IGNORE INTO main.saved_searches (name, search, compared, notifies, deleted_at, read_up_to)
      SELECT ?, ?, ?, notifies, deleted_at,
        max(?, (SELECT ifnull(max(new), 0) FROM map_thread_posts WHERE old <= read_up_to)) FROM source.saved_searches WHERE name = ?`,
      ...[name, JSON.stringify(search), JSON.stringify(compared), lastOwnPostId, row.name],
    );
  }
}

export function carryLabels(carrier: Carrier): void {
  const disputed = carrier.count(
    'source.labels AS theirs CROSS JOIN main.labels AS own USING (key) WHERE own.type <> theirs.type',
  );
  carrier.note(disputed, 'page', (pages) => `The two label ${pages} differently. The later label stands.`);
  carrier.run(`DELETE FROM main.labels WHERE key IN (
    SELECT key FROM source.labels AS theirs CROSS JOIN main.labels AS own USING (key) WHERE theirs.labelled_at > own.labelled_at)`);
  carrier.copy('labels', { onConflict: 'DO NOTHING' });
  if (carrier.copy('adopted_model', { set: { id: '1' }, onConflict: 'DO NOTHING' }) > 0)
    carrier.notes.push("The project now learns with the source's page model.");
  else if (carrier.count('source.adopted_model WHERE model NOT IN (SELECT model FROM main.adopted_model)') > 0)
    carrier.notes.push(
      "The source's page model is left out, since the project has its own. Training again takes in the labels of both.",
    );
}

/** A project that never held a forum takes the source's key. False if the source's members get other pseudonyms. */
export function carryPseudonymKey(carrier: Carrier): boolean {
  if (carrier.count("main.sqlite_sequence WHERE name = 'forums'") === 0)
    carrier.run('UPDATE main.pseudonym_key SET key = (SELECT key FROM source.pseudonym_key)');
  return (
    carrier.count(
      'source.pseudonym_key WHERE key NOT IN main.pseudonym_key AND EXISTS (SELECT 1 FROM source.thread_posts)',
    ) === 0
  );
}
