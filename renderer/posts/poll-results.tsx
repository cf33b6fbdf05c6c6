import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';
import type { Poll } from '../../shared/page.ts';

/** A poll as it stood when the page was read. Bars are relative to the leading option, since a voter may choose several. */
export function PollResults({ poll: { question, options } }: { poll: Poll }): ReactNode {
  const most = Math.max(1, ...options.map(({ votes }) => votes ?? 0));
  const row = ({ text, votes }: Poll['options'][number], key: number): ReactNode => (
    <li key={key} className="row">
      <span className="posts-poll-bar" style={{ width: `${(100 * (votes ?? 0)) / most}%` }} />
      <span className="grow breakable">{text}</span>
      {votes !== null && <span className="numeric">{formatCount(votes)}</span>}
    </li>
  );
  return (
    <figure className="posts-poll" dir="auto">
      <figcaption className="breakable">{question ?? 'Poll'}</figcaption>
      <ul>{options.map(row)}</ul>
    </figure>
  );
}
