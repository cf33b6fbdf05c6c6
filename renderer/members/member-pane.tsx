import { Eraser, MessagesSquare, UserRoundX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf, formatCount } from '../../shared/format.ts';
import { type Contact, type MemberPage, yearsActive } from '../../shared/members.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { StatTiles } from '../components/display.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import type { PaneProps } from '../posts/results.tsx';
import { EraseDialog } from './erase-dialog.tsx';

const SHOWN_CONTACTS = 10;
/** With more years than this, only some are labelled. */
const MOST_LABELS = 12;
const KINDS = [
  ['quotes', 'Quotes', 'Posts that quote theirs'],
  ['mentions', 'Mentions', 'Posts that name them after @'],
  ['nested', 'Nested', 'Posts that sit under theirs'],
  ['opener', 'As opener', 'Other posts in a thread that they began: a weaker sign'],
] as const;

function Years({ years }: Pick<MemberPage, 'years'>): ReactNode {
  const most = Math.max(...years.map(([, posts]) => posts));
  const step = Math.ceil(years.length / MOST_LABELS);
  return (
    <section aria-label="Posts by year">
      <h3>Posts by year</h3>
      <ol className="member-years small muted numeric">
        {years.map(([year, posts], at) => (
          <li key={year} title={`${year}: ${countOf(posts, 'post')}`}>
            <span>{step === 1 && formatCount(posts)}</span>
            <span className="member-year-bar" style={{ '--share': posts / most } as object} />
            <span>{at % step === 0 && year}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Contacts({
  title,
  contacts,
  onOpen,
}: {
  title: string;
  contacts: Contact[];
  onOpen(id: string): void;
}): ReactNode {
  return (
    <section aria-label={title}>
      <table className="member-contacts">
        <thead>
          <tr>
            <th>
              <h3>{title}</h3>
            </th>
            {KINDS.map(([kind, label, hint]) => (
              <th key={kind} className="small muted" title={hint}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {contacts.slice(0, SHOWN_CONTACTS).map((contact) => (
            <tr key={contact.id}>
              <td className="truncate">
                <Button variant="link" onPress={() => onOpen(contact.id)}>
                  <bdi>{contact.name}</bdi>
                </Button>
              </td>
              {KINDS.map(([kind]) => (
                <td key={kind} className={contact[kind] > 0 && kind !== 'opener' ? 'numeric' : 'numeric muted'}>
                  {contact[kind] > 0 ? formatCount(contact[kind]) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {contacts.length === 0 && <p className="muted">Nobody.</p>}
    </section>
  );
}

export function MemberPane({ id, view, refreshKey }: PaneProps & { id: string }): ReactNode {
  const {
    data: page,
    problem,
    isLoading,
    reload,
  } = useAnswer('members.page', { forumId: view.search.forumId, id }, refreshKey);
  const [isErasing, setErasing] = useState(false);
  if (problem) return <ErrorState problem={problem} onRetry={reload} />;
  if (isLoading || page === undefined) return <Loading />;
  if (page === null) return <EmptyState icon={UserRoundX} title="This member has no posts here" />;

  const open = (openId?: string): void => view.update({ members: { openId } });
  const search = { forumId: page.forumId, author: page.name, memberId: page.accountId ?? undefined };
  const stats = [
    { label: 'Posts', value: formatCount(page.posts) },
    { label: 'Threads', value: formatCount(page.threads), detail: `(began ${formatCount(page.threadsStarted)})` },
    { label: 'Active', value: yearsActive(page) || 'Unknown' },
  ];
  return (
    <>
      <div className="posts-pane-head row">
        <h2 className="grow truncate">
          <bdi>{page.name}</bdi>
        </h2>
        <Button
          variant="ghost"
          size="small"
          icon={MessagesSquare}
          onPress={() => view.update({ search, open: null, members: null })}
        >
          Show their posts
        </Button>
        <Button variant="ghost" size="small" icon={Eraser} onPress={() => setErasing(true)}>
          Erase…
        </Button>
      </div>
      <div className="posts-insights stack grow scroll">
        <StatTiles stats={stats} />
        {page.years.length > 1 && <Years years={page.years} />}
        <Contacts title="Whom they answer" contacts={page.answers} onOpen={open} />
        <Contacts title="Who answers them" contacts={page.answeredBy} onOpen={open} />
      </div>
      {isErasing && <EraseDialog member={page} onErased={() => open()} onClose={() => setErasing(false)} />}
    </>
  );
}
