import type { Route, Router } from '../recipe/router.ts';

/** What a member's link adds to a thread's address, to open it where they stopped reading. */
const JUMPS = [
  /\/(?:\d+|unread|new|latest|last|(?:page-?\d+\/)?post-?\d+)\/?(?=\?|$)/i,
  /[-_](?:new|last|unread)-?post(?=\.html?$)/i,
  /\.(?:new|msg\d+)(?:;topicseen)?$/i,
  /[?&;](?:(?:action|view|goto|go|do|find)=(?:get|find)?(?:new|unread|last|firstunread)(?:post|comment)?|unread(?:=\w*)?|new=\d+|near=\d+)$/i,
];

/** The thread that a link jumps into, if the rules, being a guest's, know only its plain address. */
export function threadBehindJump(router: Router, url: string): Route | null {
  if (router.isRefused(url)) return null;
  for (const jump of JUMPS) {
    const forms = jump.test(url) ? [url.replace(jump, ''), url.replace(jump, '/'), url.replace(jump, '.0')] : [];
    const route = forms.map((form) => router.route(form)).find((one) => one?.kind === 'thread' && one.page === 0);
    if (route) return route;
  }
  return null;
}
