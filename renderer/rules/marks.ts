import { countOf } from '../../shared/format.ts';
import type { ResultOf } from '../../shared/ipc/contract.ts';
import type { ThreadPreview } from '../../shared/ipc/rules.ts';
import type { Overlay } from '../../shared/overlay.ts';
import { MARKS, wordsOf } from './words.ts';

type Roles = ResultOf<'rules.roles'>;

export const linkMarks = (roles: Roles | undefined): NonNullable<Overlay['links']> =>
  (roles?.links ?? []).map(({ url, role }) => ({ url, ...MARKS[role] }));

/** Each kind of part is named where it first occurs, so that the labels do not bury the page. */
export function partOutlines(preview: ThreadPreview | undefined): NonNullable<Overlay['outlines']> {
  const parts = [
    ...(preview?.parts ?? []).map(({ field, path }) => ({ path, ...wordsOf(field) })),
    ...(preview?.customParts ?? []).map(({ name, path }) => ({ path, ...wordsOf({ custom: name }) })),
  ];
  return parts.map(({ path, hue, choice }, at) => {
    const isFirst = parts.findIndex((part) => part.choice === choice) === at;
    return { paths: [path], hue, label: isFirst ? choice : undefined };
  });
}

export function linksSummary(roles: Roles | undefined): string {
  if (!roles) return '';
  const count = roles.links.filter(({ role }) => role !== 'never' && role !== 'entry').length;
  return `The rules take ${count === 0 ? 'no link' : countOf(count, 'link')} of this page.`;
}
