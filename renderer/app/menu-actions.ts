import type { MenuAction } from '../../shared/ipc/app.ts';
import { attempt } from '../components/toast-store.ts';
import { tryDemoForums } from '../first-run/add-forums.tsx';
import { switchToForum } from '../forums/forum-list.tsx';
import { useForums } from '../forums/forum-store.ts';
import { navigate, showForum, useNavigation } from './navigation.ts';
import { FORUM_TABS, SIDE_SCREENS } from './screens.ts';

/** Does what an item of the native menu asks. */
export function followMenu(action: MenuAction): void {
  const forums = useForums.getState();
  const { place } = useNavigation.getState();
  const shownAt = forums.findIndex(({ id }) => place && 'forumId' in place && id === place.forumId);

  if (action.do === 'add-forum') navigate({ screen: 'add-forums' });
  if (action.do === 'try-demo') void attempt(tryDemoForums());
  if (action.do === 'next-forum' || action.do === 'previous-forum') {
    const forum = forums.at(action.do === 'next-forum' ? (shownAt + 1) % forums.length : Math.max(shownAt, 0) - 1);
    if (forum) switchToForum(forum);
  }
  if (action.do === 'show') {
    const screen = SIDE_SCREENS.find(({ id }) => id === action.place);
    const tab = FORUM_TABS.find(({ id }) => id === action.place);
    const forum = forums[shownAt] ?? forums[0];
    if (screen) navigate({ screen: screen.id });
    else if (tab && forum) showForum(forum.id, tab.id);
  }
}
