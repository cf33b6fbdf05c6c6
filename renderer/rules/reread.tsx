import type { ReactNode } from 'react';
import { create } from 'zustand';
import { countOf } from '../../shared/format.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call, listen } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Progress } from '../components/display.tsx';
import { Notice } from '../components/states.tsx';
import { toast } from '../components/toast-store.ts';

/** How far each forum's rereading has come. It goes on while other screens are shown. */
const useShares = create<Record<number, number | undefined>>(() => ({}));

listen('rules.rereading', ({ forumId, share }) => {
  // Events come in batches, so the last may follow the end.
  if (useShares.getState()[forumId] !== undefined) useShares.setState({ [forumId]: share });
});

export const useIsRereading = (forumId: number): boolean => useShares((shares) => shares[forumId] !== undefined);

export async function reread(forumId: number): Promise<void> {
  if (useShares.getState()[forumId] !== undefined) return;
  useShares.setState({ [forumId]: 0 });
  try {
    const result = await call('rules.reread', { forumId });
    if (!result) return;
    const kept =
      result.unreadable > 0 ? ` ${countOf(result.unreadable, 'page')} gave no posts, and kept the old ones.` : '';
    toast(`Read ${countOf(result.pages, 'stored page')} again.${kept}`, { tone: kept ? 'info' : 'success' });
  } finally {
    useShares.setState({ [forumId]: undefined });
  }
}

/** Offers to bring the stored posts in line with a corrected template, and shows that work. */
export function RereadOffer({ forum }: { forum: ForumStatus }): ReactNode {
  const share = useShares((shares) => shares[forum.id]);
  if (share !== undefined) {
    const stop = (
      <Button size="small" onPress={() => call('rules.stopRereading', { forumId: forum.id })}>
        Stop
      </Button>
    );
    return (
      <div className="rules-section">
        <Notice actions={stop}>
          Reading the stored posts again…
          <Progress label="Reading the stored posts again" share={share} />
        </Notice>
      </div>
    );
  }
  if (forum.counts.posts === 0 || !forum.isReadingStale) return null;
  const start = (
    <Button size="small" isDisabled={forum.activity !== null} onPress={() => reread(forum.id)}>
      Read them again
    </Button>
  );
  return (
    <div className="rules-section small">
      <Notice actions={start}>
        The stored posts were read the old way. {forum.activity ? 'Pause the crawl first.' : 'This needs no request.'}
      </Notice>
    </div>
  );
}
