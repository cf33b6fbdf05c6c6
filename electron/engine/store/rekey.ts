import type { Project } from './project.ts';

interface Keys {
  key: string;
  listKey: string;
  page: number;
}

/** Keeps an old key from clashing with a new one while the keys change. No real key starts with it. */
const OLD = '\u0001';

/**
 * Gives a forum's pages, URLs, boards and threads the keys that new rules give their URLs. Exported ids stay.
 * What the rules no longer know keeps its key, so that nothing is lost if they are changed back.
 */
export function rekeyForum(project: Project, forumId: number, keysOf: (url: string) => Keys | null): void {
  const changed = (table: string, pick: (keys: Keys) => string): { id: number; key: string; keys: Keys }[] =>
    project
      .sql<{ id: number; key: string; url: string }>(`SELECT id, key, url FROM ${table} WHERE forum_id = ?`)
      .all(forumId)
      .flatMap(({ id, key, url }) => {
        const keys = keysOf(url);
        return keys && pick(keys) !== key ? [{ id, key, keys }] : [];
      });
  const move = (table: string, pick: (keys: Keys) => string): ReturnType<typeof changed> => {
    const rows = changed(table, pick);
    const setKey = project.sql(`UPDATE OR IGNORE ${table} SET key = ? WHERE id = ?`);
    for (const { id, key } of rows) setKey.run(OLD + key, id);
    const moved = rows.filter(({ id, keys }) => setKey.run(pick(keys), id).changes > 0);
    project
      .sql(`UPDATE OR IGNORE ${table} SET key = substr(key, 2) WHERE forum_id = ? AND key GLOB ? || '*'`)
      .run(forumId, OLD);
    return moved;
  };

  move('pages', (keys) => keys.key);
  move('messages', (keys) => keys.listKey);
  for (const { id, keys } of move('frontier', ({ key }) => key)) {
    project.sql('UPDATE frontier SET list_key = ?, page = ? WHERE id = ?').run(keys.listKey, keys.page, id);
  }
  for (const { key, keys } of ['boards', 'threads'].flatMap((table) => move(table, ({ listKey }) => listKey))) {
    project
      .sql('UPDATE OR REPLACE listings SET list_key = ? WHERE forum_id = ? AND list_key = ?')
      .run(keys.listKey, forumId, key);
  }
}

/** Gives a forum's queued URLs, boards and threads their new addresses. Pages and posts keep those that they were read at. */
export function readdressForum(
  project: Project,
  forumId: number,
  addressOf: (url: string) => string | undefined,
): void {
  for (const table of ['frontier', 'boards', 'threads', 'messages']) {
    const rows = project
      .sql<{ id: number; url: string }>(`SELECT id, url FROM ${table} WHERE forum_id = ?`)
      .all(forumId);
    for (const { id, url } of rows) {
      const moved = addressOf(url);
      if (moved) project.sql(`UPDATE ${table} SET url = ? WHERE id = ?`).run(moved, id);
    }
  }
}
