import { FileText, ListOrdered, ListX, SearchX, ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { type LinkList, RELEVANT_FROM, type ScoreCursor, type TopicLink, type TopicPage } from '../../shared/topics.ts';
import { call } from '../app/bridge.ts';
import { IconButton } from '../components/button.tsx';
import { EmptyState } from '../components/states.tsx';
import { toast } from '../components/toast-store.ts';
import { VirtualList } from '../components/virtual-list.tsx';
import { Highlighted } from '../posts/hit-row.tsx';
import { plainUrl, Score, WebLink } from './topic-parts.tsx';

export interface ListProps {
  topicId: number;
  refreshKey: unknown;
}

function PageRow({ topicId, page }: { topicId: number; page: TopicPage }): ReactNode {
  const setMark = (mark: boolean | null): Promise<void> => call('topics.mark', { topicId, pageId: page.id, mark });
  const isKept = page.score >= RELEVANT_FROM;
  const toggle = async (mark: boolean): Promise<void> => {
    await setMark(page.mark === mark ? null : mark);
    // The row is about to leave this list, and its buttons with it.
    if (mark !== isKept)
      toast(mark ? 'Page kept.' : 'Page set aside.', { action: { label: 'Undo', run: () => setMark(page.mark) } });
  };
  return (
    <div className="grid-row topics-page">
      <div className="grow">
        <div className="row">
          <WebLink url={page.url}>{page.title || plainUrl(page.url)}</WebLink>
          <span className="small muted truncate grow">{plainUrl(page.url)}</span>
        </div>
        <p className="small muted truncate">
          <Highlighted marked={page.excerpt} />
        </p>
      </div>
      <Score value={page.score} isStrong={isKept} />
      <div className="topics-marks">
        <IconButton icon={ThumbsUp} label="Relevant" aria-pressed={page.mark === true} onPress={() => toggle(true)} />
        <IconButton
          icon={ThumbsDown}
          label="Not relevant"
          aria-pressed={page.mark === false}
          onPress={() => toggle(false)}
        />
      </div>
    </div>
  );
}

function NoPages({ isKept, query }: { isKept: boolean; query: string }): ReactNode {
  if (query.trim()) {
    return (
      <EmptyState icon={SearchX} title="No page matches">
        Try fewer words, or the start of one with a star, as in garden*.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={FileText} title={isKept ? 'No relevant page yet' : 'No page was set aside'}>
      {isKept
        ? 'Pages about the topic show here as the crawl finds them, best first. Mark a few, and it learns from you.'
        : 'Pages that were fetched but are off the topic show here. Mark any that should be kept.'}
    </EmptyState>
  );
}

export const PageList = ({
  topicId,
  refreshKey,
  ...filter
}: ListProps & { isKept: boolean; query: string }): ReactNode => (
  <VirtualList<TopicPage, ScoreCursor>
    key={filter.query}
    label="Pages"
    load={(after) => call('topics.pages', { topicId, ...filter, after })}
    refreshKey={refreshKey}
    rowKey={({ id }) => id}
    rowHeight={52}
    renderRow={(page) => <PageRow topicId={topicId} page={page} />}
    empty={<NoPages {...filter} />}
  />
);

const NO_LINKS: Record<LinkList, ReactNode> = {
  frontier: (
    <EmptyState icon={ListOrdered} title="Nothing is waiting">
      Every promising link has been followed. Add seeds or words to go further.
    </EmptyState>
  ),
  discarded: (
    <EmptyState icon={ListX} title="No link was discarded">
      Links that are unlikely to lead to the topic show here, each with the reason.
    </EmptyState>
  ),
  refused: (
    <EmptyState icon={ListX} title="No link failed or was refused">
      Broken links, files and pages that robots.txt forbids show here.
    </EmptyState>
  ),
};

const LinkRow = ({ link, list }: { link: TopicLink; list: LinkList }): ReactNode => (
  <div className="grid-row topics-queued">
    <div className="grow">
      <div className="row">
        <WebLink url={link.url}>{link.anchor || plainUrl(link.url)}</WebLink>
        {link.anchor && <span className="small muted truncate grow">{plainUrl(link.url)}</span>}
      </div>
      <p className="topics-reason small muted truncate" title={link.reason}>
        {link.reason}
      </p>
    </div>
    {list !== 'refused' && <Score value={link.score} isStrong={list === 'frontier'} />}
  </div>
);

export const LinksList = ({ topicId, refreshKey, list }: ListProps & { list: LinkList }): ReactNode => (
  <VirtualList<TopicLink, ScoreCursor>
    key={list}
    label="Links"
    load={(after) => call('topics.links', { topicId, list, after })}
    refreshKey={refreshKey}
    rowKey={({ url }) => url}
    rowHeight={52}
    renderRow={(link) => <LinkRow link={link} list={list} />}
    empty={NO_LINKS[list]}
  />
);
