import type { ReactNode } from 'react';
import {
  type Agreement,
  agreesBadly,
  formatAgreed,
  LISTED_FIELD_TITLES,
  statedFields,
} from '../../shared/agreement.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { useAnswer } from '../app/hooks.ts';
import { browseTo } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';
import { useIsRereading } from './reread.tsx';

export function AgreementList({ agreement, onOpen }: { agreement: Agreement; onOpen(url: string): void }): ReactNode {
  return (
    <ul className="plain-list">
      {statedFields(agreement).map(([field, tally]) => {
        const { exampleUrl } = tally;
        const title = LISTED_FIELD_TITLES[field];
        return (
          <li key={field} className="row">
            <span
              className="rules-swatch"
              data-hue={agreesBadly(field, tally) ? 'red' : exampleUrl ? 'gray' : 'green'}
            />
            <span className="grow numeric">
              {title} agree in{' '}
              {agreesBadly(field, tally) ? <strong>only {formatAgreed(tally)}</strong> : formatAgreed(tally)}
            </span>
            {exampleUrl && (
              <Button
                variant="link"
                size="small"
                aria-label={`${title}: see one that differs`}
                onPress={() => onOpen(exampleUrl)}
              >
                See one that differs
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** How far the threads, as they were read, agree with the forum's own lists. */
export function AgreementSection({ forum }: { forum: ForumStatus }): ReactNode {
  const isBusy = useIsRereading(forum.id) || forum.activity !== null;
  const { data } = useAnswer('rules.agreement', { forumId: forum.id }, `${forum.revision} ${isBusy}`);
  if (statedFields(data?.agreement ?? {}).length === 0) return null;
  return (
    <section className="rules-agreement small" aria-label="Agreement with the forum’s lists">
      <div className="row">
        <h2 className="grow">Against the forum’s own lists</h2>
        <span className="muted">{data?.of === 'stored' ? 'Stored threads' : 'When it was learned'}</span>
      </div>
      <AgreementList agreement={data?.agreement ?? {}} onOpen={browseTo} />
    </section>
  );
}
