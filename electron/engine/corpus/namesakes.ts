import { type NamedMember, namedMembers } from '../store/corpus-exports.ts';
import type { Project } from '../store/project.ts';
import { plainName } from '../text/name-finder.ts';

/** Tells a member from the others of that name. */
export const namesakeLabel = (name: string, memberUid: string | null): string => `${plainName(name)}\n${memberUid}`;

/** The members who have written under the same name as another of their forum, by their labels. */
export function findNamesakes(project: Project): Map<string, NamedMember[]> {
  const byName = Map.groupBy(namedMembers(project), ({ forumId, name }) => `${forumId} ${plainName(name)}`);
  const shared = [...byName.values()].filter((group) => group.some(({ id }) => id !== group[0]?.id));
  return Map.groupBy(shared.flat(), ({ name, uid }) => namesakeLabel(name, uid));
}
