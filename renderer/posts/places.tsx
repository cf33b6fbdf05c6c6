import { Fragment, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { countOf } from '../../shared/format.ts';
import type { ForumOutline } from '../../shared/reading.ts';
import { formatCompact } from '../app/format.ts';
import type { PostsView } from './posts-store.ts';
import { SavedSearches } from './saved-searches.tsx';

const INDENT_PIXELS = 12;

interface PlaceProps {
  title: string;
  threads?: number;
  depth?: number;
  isCurrent?: boolean;
  onPress(): void;
}

const Place = ({ title, threads, depth = 0, isCurrent, onPress }: PlaceProps): ReactNode => (
  <AriaButton className="posts-place row" aria-current={isCurrent || undefined} onPress={onPress}>
    <span className="grow truncate" title={title} style={{ paddingLeft: depth * INDENT_PIXELS }}>
      {title}
    </span>
    {threads !== undefined && (
      <span className="small muted numeric" title={countOf(threads, 'thread')}>
        {formatCompact(threads)}
      </span>
    )}
  </AriaButton>
);

/** Where to look: the boards, on the screen for all forums the forums above them, and the saved searches. */
export function Places({ view, outline }: { view: PostsView; outline: ForumOutline[] }): ReactNode {
  const { search, ownForumId } = view;
  const isAll = ownForumId === undefined;
  const place = (forumId?: number, boardId?: number): Pick<PlaceProps, 'isCurrent' | 'onPress'> => ({
    isCurrent: !view.members && search.forumId === forumId && search.boardId === boardId,
    onPress: () => view.narrow({ forumId, boardId }),
  });
  return (
    <section className="posts-places" aria-label="Boards and saved searches">
      <div className="scroll">
        <div className="posts-heading row">
          <h2 className="grow">{isAll ? 'Forums' : 'Boards'}</h2>
          <span className="posts-unit">threads</span>
        </div>
        {isAll && <Place title="All forums" {...place()} />}
        {outline.map((forum) => (
          <Fragment key={forum.id}>
            <Place title={isAll ? forum.name : 'All boards'} threads={forum.threads} {...place(forum.id)} />
            {search.forumId === forum.id &&
              forum.boards.map(({ id, title, threads, depth }) => (
                <Place
                  key={id}
                  title={title}
                  threads={threads}
                  depth={depth + Number(isAll)}
                  {...place(forum.id, id)}
                />
              ))}
          </Fragment>
        ))}
      </div>
      <div className="scroll">
        <h2 className="posts-heading row">People</h2>
        <Place
          title="Members"
          isCurrent={!!view.members}
          onPress={() => view.update({ members: view.members ?? {}, search: { forumId: search.forumId } })}
        />
        <SavedSearches view={view} />
      </div>
    </section>
  );
}
