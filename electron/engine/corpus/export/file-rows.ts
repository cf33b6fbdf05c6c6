import type { FieldType } from '../../../../shared/post-fields.ts';
import type { Search } from '../../../../shared/search.ts';
import { nameInUrl } from '../../files/describe.ts';
import { filesOfPost } from '../../files/post-files.ts';
import { postsInOrder } from '../../store/corpus-rows.ts';
import { fileAt } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';

const COLUMNS: Record<string, FieldType> = {
  postId: 'text',
  url: 'text',
  name: 'text',
  type: 'text',
  size: 'integer',
  sha256: 'text',
  problem: 'text',
};

/** A row for each matching post and each of its pictures and attachments, saved or not. */
export function fileTable(search: Search): { columns: typeof COLUMNS; read(project: Project): Iterable<object> } {
  function* read(project: Project): Generator<object> {
    for (const { row, forumId } of postsInOrder(project, search)) {
      for (const { url, kind, isSmiley } of filesOfPost(row)) {
        const file = fileAt(project, forumId, url);
        if (isSmiley || file?.state === 'page' || (kind === 'unknown' && !file)) continue;
        const saved = file?.state === 'saved' ? file : undefined;
        const { name = nameInUrl(url), type = null, size = null, sha256 = null } = saved ?? {};
        const problem = saved ? null : (file?.problem ?? 'It has not been fetched yet.');
        yield { postId: row.id, url, name, type, size, sha256, problem };
      }
    }
  }
  return { columns: COLUMNS, read };
}
