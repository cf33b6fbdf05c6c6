import type { ReactNode } from 'react';
import type { ForumStatus, SettingsChange } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { navigate } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { ConfirmButton } from '../components/dialog.tsx';
import { Notice, type NoticeProps } from '../components/states.tsx';
import { WaybackButton } from './copies.tsx';
import { discard } from './forum-store.ts';
import { hostOf, isTeachable, needsScripts } from './standing.tsx';

/** Changes a setting that stood in the way, and takes the work up again. */
export async function carryOnWith(forumId: number, change: SettingsChange): Promise<void> {
  await call('forums.configure', { forumId, change });
  await call('forums.carryOn', { forumId });
}

const OwnerButton = ({ forum }: { forum: ForumStatus }): ReactNode => (
  <ConfirmButton
    button={{ children: 'I own this site…' }}
    title="Set robots.txt aside?"
    confirmLabel="I have the right to"
    onConfirm={() => carryOnWith(forum.id, { ignoreRobots: true })}
  >
    <p>
      Go on only if you own {hostOf(forum)}, or its owner has agreed. The project records this choice, and when you made
      it.
    </p>
  </ConfirmButton>
);

const AcceptButton = ({ forumId }: { forumId: number }): ReactNode => (
  <ConfirmButton
    button={{ children: 'Accept the changes…' }}
    title="Accept the changes?"
    confirmLabel="Accept"
    onConfirm={() => call('forums.accept', { forumId })}
  >
    <p>
      Do so if the forum has really changed in this way. The earlier texts stay in each post’s history, and the Report
      tab can undo the update.
    </p>
  </ConfirmButton>
);

function noticeOf(forum: ForumStatus): NoticeProps | null {
  const { id: forumId, activity, stop, message, settings } = forum;
  if (activity) {
    if (activity.kind === 'learning' || !activity.isOffline) return null;
    return {
      tone: 'warning',
      title: 'This computer is offline.',
      children: 'The crawl goes on by itself when the network is back.',
    };
  }
  const byHand = (label: string): ReactNode => (
    <Button variant="primary" onPress={() => navigate({ screen: 'sign-in', forumId })}>
      {label}
    </Button>
  );
  if (stop?.cause === 'sign-in') {
    const title = settings.signedIn ? 'You are no longer signed in.' : 'This forum is for members.';
    return {
      tone: 'warning',
      title,
      children: 'Sign in by hand, and the work goes on in your session.',
      actions: byHand('Sign in…'),
    };
  }
  if (stop?.cause === 'consent') {
    return {
      tone: 'warning',
      title: 'The site asks for your age or consent.',
      children: 'Answer it by hand, and the work goes on in your session.',
      actions: byHand('Open the page…'),
    };
  }
  if (stop?.cause === 'challenge') {
    const [title, children] = settings.signedIn
      ? [
          'The challenge came back.',
          'The site seems not to want crawlers, so the work has stopped. Its owner may let you in.',
        ]
      : [
          'The site asks whether you are a person.',
          'You can answer it by hand, though the site may still turn the crawler away.',
        ];
    return { tone: 'warning', title, children, actions: byHand('Open the page…') };
  }
  if (stop?.cause === 'held') {
    const actions = (
      <>
        <AcceptButton forumId={forumId} />
        <Button onPress={() => navigate({ screen: 'sign-in', forumId })}>Sign in…</Button>
      </>
    );
    return { tone: 'warning', title: 'An update was held back.', children: message, actions };
  }
  if (stop?.cause === 'robots') return { tone: 'problem', children: message, actions: <OwnerButton forum={forum} /> };
  if (needsScripts(forum)) {
    const actions = (
      <Button variant="primary" onPress={() => carryOnWith(forumId, { render: true })}>
        Run its scripts
      </Button>
    );
    return {
      tone: 'warning',
      title: forum.counts.posts > 0 ? 'The plain pages lack times or boards.' : 'The pages came back empty.',
      children: 'This forum seems to build them with scripts, which a hidden browser can run.',
      actions,
    };
  }
  // A forum that is down, parked or replaced may live on in the archive.
  const wayback = !settings.isClosed && !settings.demo && <WaybackButton forum={forum} />;
  if (isTeachable(forum))
    return { tone: 'warning', title: 'The rules could not be learned.', children: message, actions: wayback };
  if (!message) return null;
  // An address that never worked is most likely mistyped.
  const actions = (
    <>
      {wayback}
      {!forum.entryUrl && <Button onPress={() => discard(forumId)}>Try another address</Button>}
    </>
  );
  return { tone: 'problem', children: message, actions };
}

/** Why the forum's work has halted, and the way on. */
export function ForumNotice({ forum }: { forum: ForumStatus }): ReactNode {
  const notice = noticeOf(forum);
  return (
    notice && (
      <div className="top-notice">
        <Notice {...notice} />
      </div>
    )
  );
}
