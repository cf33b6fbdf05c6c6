import { LayoutList, Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { formatCompact } from '../app/format.ts';
import { navigate, showForum, useNavigation } from '../app/navigation.ts';
import { SideItem } from '../app/side-item.tsx';
import { IconButton } from '../components/button.tsx';
import { openForum, useForums } from './forum-store.ts';
import { StandingIcon, standingOf } from './standing.tsx';

/** Going from one crawled forum to another keeps the tab. */
export function switchToForum(forum: ForumStatus): void {
  const { place } = useNavigation.getState();
  if (place?.screen === 'forum' && forum.counts.posts > 0) showForum(forum.id, place.tab);
  else openForum(forum);
}

const ForumItem = memo(({ forum, isCurrent }: { forum: ForumStatus; isCurrent: boolean }): ReactNode => {
  const [standing] = standingOf(forum);
  return (
    <li title={`${forum.name}: ${standing}`}>
      <SideItem isCurrent={isCurrent} onPress={() => switchToForum(forum)}>
        <StandingIcon forum={forum} />
        <span className="grow truncate">{forum.name}</span>
        <VisuallyHidden elementType="span">{standing}</VisuallyHidden>
        {forum.counts.posts > 0 && (
          <span className="small muted numeric">
            {formatCompact(forum.counts.posts)} {forum.counts.posts === 1 ? 'post' : 'posts'}
          </span>
        )}
      </SideItem>
    </li>
  );
});

/** The forums' part of the side bar. */
export function ForumList(): ReactNode {
  const forums = useForums();
  const place = useNavigation((state) => state.place);
  const add = (): void => navigate({ screen: 'add-forums' });
  return (
    <>
      <div className="side-heading row">
        <h2 className="grow">Forums</h2>
        {forums.length > 0 && <IconButton icon={Plus} label="Add forums" size="small" onPress={add} />}
      </div>
      {forums.length === 0 && (
        <SideItem isCurrent={place?.screen === 'add-forums'} onPress={add}>
          <Plus /> Add a forum
        </SideItem>
      )}
      {(forums.length > 1 || place?.screen === 'all-forums') && (
        <SideItem isCurrent={place?.screen === 'all-forums'} onPress={() => navigate({ screen: 'all-forums' })}>
          <LayoutList /> All forums
        </SideItem>
      )}
      <ul className="plain-list scroll">
        {forums.map((forum) => (
          <ForumItem
            key={forum.id}
            forum={forum}
            isCurrent={!!place && 'forumId' in place && place.forumId === forum.id}
          />
        ))}
      </ul>
    </>
  );
}
