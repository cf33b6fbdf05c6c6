import './report.css';
import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { EmptyState } from '../components/states.tsx';
import { BoardProgressCard } from '../crawl/board-progress.tsx';
import { CrawlNotes } from '../crawl/crawl-notes.tsx';

/** Answers "did I get everything?", in a column of cards. */
export function ReportTab({ forum }: { forum: ForumStatus }): ReactNode {
  if (forum.counts.posts === 0 && !forum.finishedAt) {
    return (
      <EmptyState icon={ClipboardCheck} title="There is nothing to report yet">
        After a crawl, this compares what is stored with what the forum states.
      </EmptyState>
    );
  }
  return (
    <div className="report stack scroll">
      <CrawlNotes forum={forum} />
      <BoardProgressCard forumId={forum.id} refreshKey={forum.finishedAt} />
    </div>
  );
}
