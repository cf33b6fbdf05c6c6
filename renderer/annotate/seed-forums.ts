import { type Label, typesWanted } from '../../shared/labels.ts';
import { bareHostOf } from '../../shared/url.ts';

/** One row of the checklist. */
export interface SeedForum {
  id: string;
  name: string;
  /** Where to start looking. */
  url: string;
  labels: Label[];
  isComplete: boolean;
}

/** The project's forums, then any others that have labels, then the one that is being browsed. */
export function seedForums(
  known: { name: string; url: string }[],
  labels: Label[],
  shownUrl: string | null,
): SeedForum[] {
  const urls = [...labels.map(({ url }) => url), ...(shownUrl ? [shownUrl] : [])];
  const places = [...known, ...urls.map((url) => ({ name: bareHostOf(url), url }))];
  return [...Map.groupBy(places, ({ url }) => bareHostOf(url))].flatMap(([id, [first]]) => {
    const own = labels.filter(({ forum }) => forum === id);
    return first ? { ...first, id, labels: own, isComplete: typesWanted(own).length === 0 } : [];
  });
}

/** Where to look for the next page: in this forum until it is complete, then in those that are not, then here again. */
export function placesToLook(forums: SeedForum[], shownUrl: string | null): string[] {
  const at = forums.findIndex(({ id }) => shownUrl && id === bareHostOf(shownUrl));
  const onward = [...forums.slice(Math.max(at, 0)), ...forums.slice(0, Math.max(at, 0))];
  const unfinished = onward.filter(({ isComplete }) => !isComplete);
  return (unfinished.length > 0 ? unfinished : onward).map((forum) => (forum === forums[at] && shownUrl) || forum.url);
}
