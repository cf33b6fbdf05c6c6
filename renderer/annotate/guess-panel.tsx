import type { ReactNode } from 'react';
import { countOf, formatPercent } from '../../shared/format.ts';
import type { PageView } from '../../shared/ipc/labels.ts';
import type { Answer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { Loading, Notice } from '../components/states.tsx';
import { TYPES } from './page-types.ts';

const REASONS_SHOWN = 3;
/** Rounding must not turn a guess into a certainty. */
const SUREST = 0.99;

function Guess({ guess, records }: PageView): ReactNode {
  const { name, hue } = TYPES[guess.type];
  return (
    <>
      <p className="row">
        <Badge hue={hue}>{guess.type === 'index' ? 'Index or entry' : name}</Badge>
        <span className="grow numeric">{formatPercent(Math.min(guess.confidence, SUREST))} sure</span>
        <span className="small muted">
          {records.length > 0 ? `${countOf(records.length, 'record')} outlined` : 'No records'}
        </span>
      </p>
      <ul className="plain-list small muted" aria-label="Main reasons">
        {guess.reasons.slice(0, REASONS_SHOWN).map(({ feature, text }) => (
          <li key={feature} className="row" title={text}>
            <span className="grow truncate">{text.slice(0, text.lastIndexOf(':'))}</span>
            {text.slice(text.lastIndexOf(':') + 1)}
          </li>
        ))}
      </ul>
    </>
  );
}

function Verdict({ data, problem, isLoading, reload }: Answer<PageView>): ReactNode {
  if (isLoading) return <Loading />;
  if (data && !data.warning) return <Guess {...data} />;
  return (
    <Notice tone="warning">
      {problem ?? data?.warning}{' '}
      <Button variant="link" onPress={reload}>
        Try again
      </Button>
    </Notice>
  );
}

export const GuessPanel = ({ answer, hasPage }: { answer: Answer<PageView>; hasPage: boolean }): ReactNode => (
  <section className="annotate-guess stack" aria-label="The model’s guess" aria-busy={answer.isLoading}>
    <h2>The model’s guess</h2>
    {hasPage ? (
      <Verdict {...answer} />
    ) : (
      <p className="muted">Open a page to see what the model takes it for, and why.</p>
    )}
  </section>
);
