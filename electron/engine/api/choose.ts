import { FocusError, UsageError } from '../../../shared/errors.ts';
import type { Forum } from '../../../shared/forum.ts';
import { forumOfUrl } from '../forum/manage/add-forum.ts';
import { listForums } from '../store/forums.ts';
import type { Project } from '../store/project.ts';

/** The forum that a user names by its number, its name or one of its URLs; all of them if none is named. */
export function chooseForums(project: Project, name: string | undefined): Forum[] {
  const forums = listForums(project);
  if (forums.length === 0) throw new FocusError(`${project.file} holds no forum yet.`, 'no-forum');
  if (name === undefined) return forums;
  const named = forums.filter((forum) => String(forum.id) === name || forum.name.toLowerCase() === name.toLowerCase());
  const [forum] = named.length === 1 ? named : [URL.canParse(name) ? forumOfUrl(project, name) : undefined];
  if (forum) return [forum];
  throw new UsageError(
    `"${name}" names no single forum of the project. It has: ${forums.map(({ id, name }) => `${id} (${name})`).join(', ')}.`,
  );
}
