import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';

import { Browser } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';
import { Screen } from '../components/display.tsx';
import { openForum, useForum } from './forum-store.ts';
import { adoptSession } from './sign-in.ts';
import { homeOf } from './standing.tsx';

/** The user signs in, or answers a challenge, by hand. The crawl then shares this browser's cookies for the site. */
export function SignInScreen({ forumId }: { forumId: number }): ReactNode {
  const forum = useForum(forumId);
  if (!forum) return null;
  const isQuestion = forum.stop?.cause === 'challenge' || forum.stop?.cause === 'consent';
  const finish = async (): Promise<void> => {
    await adoptSession(forum);
    openForum(forum);
  };
  const actions = (
    <>
      <Button onPress={() => openForum(forum)}>Cancel</Button>
      <Button variant="primary" onPress={finish}>
        {isQuestion ? 'I have answered' : 'I am signed in'}
      </Button>
    </>
  );
  return (
    <Screen title={`${isQuestion ? 'Answer the question of' : 'Sign in to'} ${forum.name}`} actions={actions}>
      <p className="sign-in-promise row small muted">
        <LockKeyhole />
        Your session stays on this computer, outside the project. While it is in use, no link that may post, vote,
        delete or sign out is followed. The site will mark the threads that the crawl reads as read.
      </p>
      <Browser url={forum.stop?.url ?? homeOf(forum)} />
    </Screen>
  );
}
