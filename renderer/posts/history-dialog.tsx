import { type ReactNode, useState } from 'react';
import type { ChangeKind } from '../../shared/ledger.ts';
import type { ShownPost, ShownRevision } from '../../shared/reading.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { PostBody } from './post-body.tsx';
import { SavedPageDialog } from './saved-page-dialog.tsx';
import { formatPostTime, UNKNOWN_AUTHOR } from './words.ts';

const CHANGES: Record<ChangeKind, string> = {
  text: 'Before an edit',
  time: 'Before its time changed',
  author: 'Before its author changed',
  files: 'Before it lost links or files',
};

interface VersionProps {
  title: string;
  version: Pick<ShownRevision, 'author' | 'postedAt' | 'postedText' | 'fetchedAt' | 'body'>;
  children?: ReactNode;
}

function Version({
  title,
  version: { author, postedAt, postedText, fetchedAt, body },
  children,
}: VersionProps): ReactNode {
  const facts = [
    author ?? UNKNOWN_AUTHOR,
    postedAt ? formatPostTime(postedAt) : postedText,
    `seen ${formatPostTime(fetchedAt)}`,
  ];
  return (
    <section className="posts-version">
      <div className="row">
        <strong>{title}</strong>
        <span className="grow truncate small muted">{facts.filter(Boolean).join(' · ')}</span>
        {children}
      </div>
      <div className="posts-body" dir="auto">
        <PostBody nodes={body} />
      </div>
    </section>
  );
}

/** Every version of a post that an update has seen, the latest first. */
export function HistoryDialog({ post, onClose }: { post: ShownPost; onClose(): void }): ReactNode {
  const { data: revisions, problem, reload } = useAnswer('posts.history', { postId: post.id });
  const [pageId, setPageId] = useState<number | null>(null);
  return (
    <Dialog title={`History of post ${post.position}`} isWide onClose={onClose}>
      <Version title="Latest" version={post} />
      {problem && <ErrorState problem={problem} onRetry={reload} />}
      {!problem && !revisions && <Loading />}
      {revisions?.toReversed().map((revision) => (
        <Version
          key={`${revision.replacedAt} ${revision.earlierPageId}`}
          title={CHANGES[revision.change]}
          version={revision}
        >
          <Button
            size="small"
            isDisabled={revision.earlierPageId === null}
            onPress={() => setPageId(revision.earlierPageId)}
          >
            Saved page
          </Button>
        </Version>
      ))}
      {pageId !== null && <SavedPageDialog pageId={pageId} isEarlier onClose={() => setPageId(null)} />}
    </Dialog>
  );
}
