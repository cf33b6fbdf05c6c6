import { PLAIN_RULES, plainTemplate, postMarkup, sentence } from './plain-forum.ts';
import { recipeOf } from './recipes.ts';
import { serve } from './serve.ts';

const BOARDS = [
  { id: 1, title: 'Roses', size: 6 },
  { id: 2, title: 'Climbers', size: 3, parent: 1 },
  { id: 3, title: 'Soil &lt;img src=x&gt;', size: 5 },
  { id: 4, title: 'Tools', size: 4 },
];

/**
 * A forum of 53 posts in 18 threads that states every count. Board 1 holds threads 10 to 15, and so on, and thread N
 * has 2 + N % 3 posts. The `unlisted` threads are counted all the same, and the `dead` ones answer 404.
 */
export async function countedForum({
  countsSubBoards = true,
  countsReplies = false,
  closedPosts = 0,
  unlisted = [],
  dead = [],
  robots = '',
} = {}) {
  const lengthOf = (id) => 2 + (id % 3);
  const idsOf = ({ id, size }) => Array.from({ length: size }, (_, at) => 10 * id + at);
  const postsOf = (ids) => ids.reduce((sum, id) => sum + lengthOf(id), 0);
  const childrenOf = (id) => BOARDS.filter(({ parent }) => parent === id);
  const link = ({ id, title }) => `<a href="/board/${id}">${title}</a>`;
  const boardRow = (board) => {
    const ids = [board, ...(countsSubBoards ? childrenOf(board.id) : [])].flatMap(idsOf);
    return `<tr><td>${link(board)} ${childrenOf(board.id).map(link)}</td><td>${ids.length}</td><td>${postsOf(ids) - (countsReplies ? ids.length : 0)}</td></tr>`;
  };
  const threadRow = (id) =>
    `<tr><td><a href="/thread/${id}">Thread number ${id}</a></td><td>${lengthOf(id) - 1}</td></tr>`;
  const post = (id) => postMarkup({ id, author: 'Annabel', time: '2024-03-14 10:00', text: sentence(id) });
  const all = BOARDS.flatMap(idsOf);
  const forum = { dead };
  const { origin } = await serve((path) => {
    const [kind, id] = [path.split('/')[1], Number(path.split('/')[2])];
    if (path === '/robots.txt') return { headers: { 'content-type': 'text/plain' }, body: robots };
    if (path === '/')
      return `<table>${childrenOf(undefined).map(boardRow).join('')}</table><p>Posts: ${postsOf(all) + closedPosts}, members: 7</p>`;
    if (kind === 'board') {
      const rows = idsOf(BOARDS[id - 1])
        .filter((one) => !unlisted.includes(one))
        .map(threadRow);
      return `<table>${childrenOf(id).map(boardRow).join('')}</table><div><table>${rows.join('')}</table></div>`;
    }
    if (!all.includes(id) || forum.dead.includes(id)) return null;
    return `<h1>Thread number ${id}</h1>${Array.from({ length: lengthOf(id) }, (_, at) => post(10 * id + at)).join('')}`;
  });
  const recipe = recipeOf(PLAIN_RULES, { name: 'Allotments', entryUrl: `${origin}/`, template: plainTemplate() });
  return Object.assign(forum, { origin, recipe });
}
