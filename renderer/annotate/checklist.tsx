import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { countOfType, LABELS_WANTED, SEED_FORUMS } from '../../shared/labels.ts';
import { PAGE_TYPES, type PageType } from '../../shared/page.ts';
import { Button } from '../components/button.tsx';
import { openPage, train } from './annotate-store.ts';
import { TYPES } from './page-types.ts';
import type { SeedForum } from './seed-forums.ts';

function Tally({ count, type }: { count: number; type: PageType }): ReactNode {
  const text = `${count}/${LABELS_WANTED[type]}`;
  if (count < LABELS_WANTED[type]) return <span className={count === 0 ? 'muted' : ''}>{text}</span>;
  return (
    <span className="annotate-done" data-hue={TYPES[type].hue} role="img" aria-label={text} title={text}>
      <Check />
    </span>
  );
}

export function Checklist({ forums, shown }: { forums: SeedForum[]; shown: SeedForum | undefined }): ReactNode {
  const complete = forums.filter(({ isComplete }) => isComplete).length;
  return (
    <section className="annotate-section">
      <div className="annotate-heading row">
        <h2 className="grow">Checklist</h2>
        {complete >= SEED_FORUMS ? (
          <Button size="small" onPress={train}>
            Train on these labels
          </Button>
        ) : (
          <span className="small muted numeric">
            {complete} of {SEED_FORUMS} forums done
          </span>
        )}
      </div>
      <table className="annotate-checklist" aria-label="Checklist">
        <thead className="small muted">
          <tr>
            <th>Forum</th>
            {PAGE_TYPES.map((type) => (
              <th key={type}>{TYPES[type].name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {forums.map((forum) => (
            <tr key={forum.id} aria-current={forum === shown}>
              <th scope="row" title={forum.id}>
                <AriaButton className="annotate-open truncate" onPress={() => openPage(forum.url)}>
                  {forum.name}
                </AriaButton>
              </th>
              {PAGE_TYPES.map((type) => (
                <td key={type} className="small numeric">
                  <Tally count={countOfType(forum.labels, type)} type={type} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {forums.length === 0 && <p className="annotate-heading muted">A forum appears here when you open it.</p>}
    </section>
  );
}
