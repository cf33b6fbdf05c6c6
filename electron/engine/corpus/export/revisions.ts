import { REVISED_FIELDS } from '../../../../shared/ledger.ts';
import { type FieldType, POST_FIELDS } from '../../../../shared/post-fields.ts';
import type { Search } from '../../../../shared/search.ts';
import { revisedPosts } from '../../store/corpus-rows.ts';
import type { Project } from '../../store/project.ts';
import { revisionsOf } from '../../store/revisions.ts';
import type { Pseudonyms } from '../pseudonyms.ts';

const COLUMNS: Record<string, FieldType> = {
  postId: 'text',
  threadId: 'text',
  revision: 'integer',
  change: 'text',
  replacedAt: 'time',
  ...Object.fromEntries(REVISED_FIELDS.map((name) => [name, POST_FIELDS[name].type])),
};

/** The earlier versions of the matching posts. Each is pseudonymised as the whole post that it was. */
export function revisionTable(
  search: Search,
  pseudonyms?: Pseudonyms,
): { columns: typeof COLUMNS; read(project: Project): Iterable<object> } {
  function* read(project: Project): Generator<object> {
    for (const { id, row } of revisedPosts(project, search)) {
      for (const [at, { change, replacedAt, earlierPageId, ...fields }] of revisionsOf(project, id).entries()) {
        const shown = pseudonyms?.row({ ...row, ...fields }) ?? fields;
        const content = Object.fromEntries(REVISED_FIELDS.map((name) => [name, shown[name]]));
        yield { postId: row.id, threadId: row.threadId, revision: at + 1, change, replacedAt, ...content };
      }
    }
  }
  return { columns: COLUMNS, read };
}
