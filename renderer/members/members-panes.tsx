import './members.css';
import { Download, Search, UserRound, UserRoundX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf } from '../../shared/format.ts';
import { type Member, type MemberOrder, yearsActive } from '../../shared/members.ts';
import { call } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { EmptyState } from '../components/states.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import type { PaneProps } from '../posts/results.tsx';
import { TypedField } from '../posts/typed-field.tsx';
import { MemberPane } from './member-pane.tsx';
import { MembersExportDialog } from './members-export-dialog.tsx';

const ORDERS = [
  { value: 'posts', label: 'Most posts' },
  { value: 'years', label: 'Longest active' },
  { value: 'name', label: 'Name' },
] as const;

const MemberRow = ({ member, showsForum }: { member: Member; showsForum: boolean }): ReactNode => (
  <span className="posts-row">
    <strong className="truncate">
      <bdi>{member.name}</bdi>
    </strong>
    <span className="row small muted">
      <span className="grow truncate">
        {[yearsActive(member), member.accountId === null && 'no profile', showsForum && member.forum]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <span className="numeric">{countOf(member.posts, 'post')}</span>
    </span>
  </span>
);

/** The list of members and one member's page, where the threads and the reader are otherwise. */
export function MembersPanes({ view, refreshKey }: PaneProps): ReactNode {
  const [order, setOrder] = useState<MemberOrder>('posts');
  const [name, setName] = useState<string>();
  const [isExporting, setExporting] = useState(false);
  const { forumId } = view.search;
  const openId = view.members?.openId;
  return (
    <>
      <section className="posts-pane" aria-label="Members">
        <div className="posts-pane-head row">
          <h2 className="grow">Members</h2>
          <Button variant="ghost" size="small" icon={Download} onPress={() => setExporting(true)}>
            Export members…
          </Button>
        </div>
        <div className="members-tools row">
          <TypedField
            className="grow"
            label="Find a member"
            isLabelHidden
            type="search"
            icon={Search}
            placeholder="Name"
            value={name}
            onSettle={setName}
          />
          <Select<MemberOrder> label="Order" isLabelHidden options={ORDERS} value={order} onChange={setOrder} />
        </div>
        <VirtualList<Member, number>
          key={`${forumId} ${order} ${name}`}
          label="Members"
          load={(after) => call('members.list', { forumId, order, name, after })}
          refreshKey={refreshKey}
          rowKey={({ id }) => id}
          rowHeight={56}
          renderRow={(member) => <MemberRow member={member} showsForum={forumId === undefined} />}
          selectedKey={openId}
          onSelect={({ id }) => view.update({ members: { openId: id } })}
          empty={<EmptyState icon={UserRoundX} title={name ? 'Nobody has such a name' : 'No post names its author'} />}
        />
      </section>
      <section className="posts-pane" aria-label="Member">
        {openId ? (
          <MemberPane id={openId} view={view} refreshKey={refreshKey} />
        ) : (
          <EmptyState icon={UserRound} title="Choose a member">
            Their page shows when they wrote, whom they answer, and who answers them.
          </EmptyState>
        )}
      </section>
      {isExporting && <MembersExportDialog forumId={forumId} onClose={() => setExporting(false)} />}
    </>
  );
}
