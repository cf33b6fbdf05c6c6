import { useRef } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { bareHostOf } from '../../shared/url.ts';
import { call } from '../app/bridge.ts';
import { useStudioEvent } from '../app/hooks.ts';
import { toast } from '../components/toast-store.ts';
import { carryOnWith } from './forum-notice.tsx';
import { homeOf, hostOf } from './standing.tsx';

/** From now on the forum is read in the embedded browser's session. Work that the site had stopped goes on. */
export async function adoptSession(forum: ForumStatus): Promise<void> {
  await call('browser.saveSession', {});
  if (forum.stop) await carryOnWith(forum.id, { signedIn: true });
  else await call('forums.configure', { forumId: forum.id, change: { signedIn: true } });
}

/** Takes it for a sign-in when a password is typed in the embedded browser, and the forum then asks for none. */
export function useSignInWatch(forum: ForumStatus): void {
  const hasTyped = useRef(false);
  useStudioEvent('browser.password', async ({ url, state }) => {
    if (state === 'typed') hasTyped.current = true;
    if (state === 'typed' || !hasTyped.current || bareHostOf(url) !== bareHostOf(homeOf(forum))) return;
    hasTyped.current = false;
    await adoptSession(forum);
    toast(`Signed in to ${hostOf(forum)}. The crawl now reads it in your session.`);
  });
}
