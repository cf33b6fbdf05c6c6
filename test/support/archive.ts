import { makeContent } from './made-forum/content.ts';
import { serve } from './serve.ts';

const MONTHS = ['2023-May', '2023-June', '2023-July'];
/** Each month's messages by their parents: 0 ─ 2 ─ 5, 0 ─ 3, 1 ─ 6, and 4 and 7 alone. */
const PARENTS = [null, null, 0, 0, null, 2, 1, null];

/**
 * A mailing list's archive with a page for each message. `views` are each month's lists, in the order in which they
 * are offered. With `countsAnew`, message numbers start again each month.
 */
export async function mailArchive({
  views = ['thread', 'subject', 'date'],
  homeViews = views,
  countsAnew = false,
} = {}) {
  const { threads } = makeContent({});
  const messages = [];
  const add = (month, parent) => {
    const { title, posts } = threads[messages.length % threads.length];
    const number = 100 + (countsAnew ? messages.filter((one) => one.month === month) : messages).length;
    const path = `/lists/garden/${month}/000${number}.html`;
    messages.push({ ...posts[0], month, parent, path, title: parent ? `Re: ${parent.title}` : `[garden] ${title}` });
    return messages.at(-1);
  };
  for (const month of MONTHS) {
    const first = messages.length;
    for (const parent of PARENTS) add(month, parent === null ? null : messages[first + parent]);
  }

  const offer = (names, folder = '') =>
    names.map((view) => `<a href="${folder}${view}.html">[ ${view} ]</a>`).join(' ');
  const item = ({ path, title, author }) => `<li><a href="${path}">${title}</a> <i>${author}</i>`;
  const tree = (among, parent) => {
    const items = among.filter((one) => one.parent === parent).map((one) => item(one) + tree(among, one));
    return items.length > 0 ? `<ul>${items.join('')}</ul>` : '';
  };
  const broken = new Set();
  const site = await serve((address) => {
    if (broken.has(address)) return { status: 403, body: 'No.' };
    if (address === '/lists/garden/') {
      const rows = MONTHS.map(
        (month) => `<tr><td>${month}:<td>${offer(homeViews, `${month}/`)}<td><a href="${month}.txt.gz">[ 12 KB ]</a>`,
      );
      return `<title>The garden archives</title><h1>The garden archives</h1><table>${rows.join('')}</table>`;
    }
    const message = messages.find(({ path }) => path === address);
    if (message) {
      const { title, author, time, text } = message;
      const head = `<title>${title}</title><h1>${title}</h1><b>${author}</b><br><i>${time.toUTCString()}</i>`;
      return `${head}<ul><li>Messages sorted by: ${offer(views)}</ul><pre>${text}</pre>`;
    }
    const [, month, view = views[0]] = /^\/lists\/garden\/([\w-]+)\/(?:(\w+)\.html)?$/.exec(address) ?? [];
    const among = messages.filter((one) => one.month === month);
    if (among.length === 0 || !views.includes(view)) return null;
    const list = view === 'thread' ? tree(among, null) : `<ul>${among.map(item).join('')}</ul>`;
    return `<title>${month}</title><h1>${month}</h1><p>${offer(views.filter((other) => other !== view))}${list}`;
  });

  const below = (message) => [message, ...messages.filter(({ parent }) => parent === message).flatMap(below)];
  /** What the project should hold: for each root's path, its title and its messages' paths with their parents'. */
  const truth = () =>
    Object.fromEntries(
      messages
        .filter(({ parent }) => !parent)
        .map((root) => [root.path, [root.title, ...below(root).map(({ path, parent }) => [path, parent?.path])]]),
    );
  return { ...site, entryUrl: `${site.origin}/lists/garden/`, messages, add, broken, truth };
}
