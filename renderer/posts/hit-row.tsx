import type { ReactNode } from 'react';
import { formatScore, type Hit, type Marked, moodOf, type ShownScore, splitMarked } from '../../shared/corpus.ts';
import { CodeBadges } from '../code/code-search.tsx';
import { formatPostDay, MOOD_LOOKS, UNKNOWN_AUTHOR, UNTITLED } from './words.ts';

export const Highlighted = ({ marked }: { marked: Marked }): ReactNode =>
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never move
  splitMarked(marked).map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));

export const Score = ({ score }: { score: number | null }): ReactNode => (
  <span className="posts-score small numeric" data-hue={MOOD_LOOKS[moodOf(score)].hue}>
    {formatScore(score)}
  </span>
);

/** One post's score is too rough for a number, which is there on request. */
export const MoodLabel = ({ score: { sentiment, mood } }: { score: ShownScore }): ReactNode => (
  <span className="posts-score small" data-hue={MOOD_LOOKS[mood].hue} title={formatScore(sentiment)}>
    {MOOD_LOOKS[mood].label}
  </span>
);

/** A post in a list. Made of spans, since it also stands in buttons. */
export function HitRow({ hit, showsForum }: { hit: Hit; showsForum: boolean }): ReactNode {
  const facts = [
    hit.author ?? UNKNOWN_AUTHOR,
    hit.postedAt && formatPostDay(hit.postedAt),
    showsForum ? hit.forum : hit.board,
  ];
  return (
    <span className="posts-row">
      <strong className="truncate" dir="auto">
        {hit.title.text ? <Highlighted marked={hit.title} /> : UNTITLED}
      </strong>
      <span className="posts-excerpt" dir="auto" lang={hit.language ?? undefined}>
        <Highlighted marked={hit.excerpt} />
      </span>
      <span className="row">
        <span className="grow truncate small muted">{facts.filter(Boolean).join(' · ')}</span>
        <CodeBadges codes={hit.codes} />
        <MoodLabel score={hit} />
      </span>
    </span>
  );
}
