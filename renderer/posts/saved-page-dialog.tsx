import { type ReactNode, useState } from 'react';
import { formatDateTime } from '../app/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { Segmented } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { OutLink, PostBody } from './post-body.tsx';

const VIEWS = [
  { value: 'text', label: 'Text' },
  { value: 'source', label: 'Source' },
] as const;

/** The whole page as it was fetched, without its styles, scripts or pictures. */
export function SavedPageDialog({
  pageId,
  isEarlier,
  onClose,
}: {
  pageId: number;
  isEarlier: boolean;
  onClose(): void;
}): ReactNode {
  const { data: page, problem, reload } = useAnswer('posts.savedPage', { pageId, isEarlier });
  const [shown, setShown] = useState<'text' | 'source'>('text');
  return (
    <Dialog title="Saved page" isWide onClose={onClose}>
      {problem && <ErrorState problem={problem} onRetry={reload} />}
      {!problem && !page && <Loading />}
      {page && (
        <>
          <div className="row">
            <p className="posts-origin grow truncate muted">
              Fetched {formatDateTime(page.fetchedAt)} from <OutLink url={page.url}>{page.url}</OutLink>
            </p>
            <Segmented<typeof shown> label="Show" options={VIEWS} value={shown} onChange={setShown} />
          </div>
          <div className="posts-body">
            {shown === 'text' ? <PostBody nodes={page.body} /> : <pre>{page.source}</pre>}
          </div>
        </>
      )}
    </Dialog>
  );
}
