import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';
import type { LinkMeaning, LinkSample, PatternView } from '../../shared/ipc/rules.ts';
import { shortUrl } from '../app/format.ts';
import { browseTo } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';

/** The regular expression, coloured by part. */
export const PatternCode = ({ pattern }: { pattern: PatternView }): ReactNode => (
  <code className="rules-code">
    {pattern.parts.map(({ text, role }, at) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: a part is nothing but its place
      <span key={at} data-part={role}>
        {text}
      </span>
    ))}
  </code>
);

function slotsOf(rule: LinkMeaning): Record<string, { part: string; words: string } | undefined> {
  return {
    '{id}': { part: 'id', words: rule.startsWith('index') ? 'which board' : 'which thread' },
    '{page}': { part: 'page', words: 'which page' },
    '{cut}': { part: 'omit', words: 'left out' },
    '{number}': { part: 'any', words: 'any number' },
    '{text}': { part: 'any', words: 'any text' },
  };
}

/** The address that a pattern stands for, with words in the place of what varies. */
export function PatternWords({ pattern, rule }: { pattern: PatternView; rule: LinkMeaning }): ReactNode {
  const slots = slotsOf(rule);
  return pattern.sketch.split(/(\{\w+\})/).map((piece, at) => {
    const slot = at % 2 === 1 ? slots[piece] : undefined;
    if (!slot) return piece;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a slot is nothing but its place
      <span key={at} className="rules-slot" data-part={slot.part}>
        {slot.words}
      </span>
    );
  });
}

/** Links that open in the page beside them. */
export function LinkList({ sample: { links, count }, label }: { sample: LinkSample; label: string }): ReactNode {
  return (
    <ul className="rules-links plain-list small" aria-label={label}>
      {links.map(({ url, text }) => (
        <li key={url} className="row" title={url}>
          <Button variant="link" size="small" onPress={() => browseTo(url)}>
            <span className="truncate">{shortUrl(url)}</span>
          </Button>
          <bdi className="grow truncate muted">{text}</bdi>
        </li>
      ))}
      {count > links.length && <li className="muted">and {formatCount(count - links.length)} more</li>}
    </ul>
  );
}
