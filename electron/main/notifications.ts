import { Notification } from 'electron';
import { countOf } from '../../shared/format.ts';
import type { News } from '../../shared/watching.ts';

/** The latest for each search. One that nothing holds on to is collected, and its click is then lost. */
const shown = new Map<string, Notification>();

/** Has the system say that a saved search has unread posts. None of a forum's words are in it. */
export function notify({ name, unread }: News, onClick: () => void): void {
  shown.get(name)?.close();
  const notification = new Notification({ title: name, body: countOf(unread, 'unread post') });
  shown.set(name, notification.on('click', onClick));
  notification.show();
}
