import { countOf } from '../../../../shared/format.ts';
import type { Poll } from '../../../../shared/page.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';

/** What a readable export says of a post beside its time. It holds none of the forum's own words. */
export const factsOf = ({ accepted, likes, siteEditedAt, goneAt }: PostRow): string[] =>
  [
    siteEditedAt && `edited ${siteEditedAt.slice(0, 'YYYY-MM-DD'.length)}`,
    accepted && 'accepted answer',
    likes && (likes > 0 ? countOf(likes, 'like') : `score ${likes}`),
    goneAt && 'no longer on the site',
  ].flatMap((fact) => fact || []);

export const labelsOf = ({ prefix, tags }: PostRow): string =>
  [prefix && `Prefix: ${prefix}`, tags.length > 0 && `Tags: ${tags.join(', ')}`].filter(Boolean).join(' · ');

export const taughtOf = ({ custom }: PostRow): string =>
  Object.entries(custom)
    .map(([name, value]) => `${name}: ${value}`)
    .join(' · ');

export const pollLines = ({ question, options }: Poll): { heading: string; options: string[] } => ({
  heading: question ? `Poll: ${question}` : 'Poll',
  options: options.map(({ text, votes }) => (votes === null ? text : `${text} (${countOf(votes, 'vote')})`)),
});
