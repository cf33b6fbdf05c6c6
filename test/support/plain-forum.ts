import { crc32 } from 'node:zlib';
import { serve } from './serve.ts';

const NAMES = ['Annabel', 'Bertrand', 'Chiyo', 'Dmitri', 'Esther', 'Farouk', 'Gudrun'];
const WORDS = 'soil seed frost bloom graft prune mulch spade trellis compost orchard harvest weather'.split(' ');

export const sentence = (seed) =>
  `${Array.from({ length: 14 }, (_, at) => WORDS[crc32(`${seed ** 3} ${at ** 3}`) % WORDS.length]).join(' ')}, number ${seed}.`;

export const postMarkup = ({ id, author, time, text }, extra = '') =>
  `<div class="post" id="p${id}"><div class="user"><a class="who" href="/member/${author}">${author}</a>
   <p class="rank">Gardener</p></div><span class="when">${time}</span><div class="words">${text}</div>${extra}</div>`;

export const PLAIN_RULES = { index: '^/board/(?<id>\\d+)$', thread: '^/thread/(?<id>\\d+)$' };

export const plainTemplate = (layout = {}, rest = {}) => ({
  layouts: [
    {
      body: '.words',
      author: [{ selector: '.who', side: 'before' }],
      time: [{ selector: '.when', side: 'before' }],
      id: [{ selector: '.post', side: 'before', attribute: 'id', prefix: 'p' }],
      ...layout,
    },
  ],
  title: ['h1'],
  ...rest,
});

/** One board, whose rows name each thread's starter, last poster and time. `show` gives a thread's posts their markup,
 * and `other` answers for any other path. */
export async function plainForum({
  threads: count = 12,
  head = '',
  other = (_path, _request, _response) => null,
  show = (thread) => thread.posts.map((post) => postMarkup(post)).join(''),
} = {}) {
  const threads = Array.from({ length: count }, (_, at) => ({
    id: at + 1,
    title: `About the ${WORDS[at % WORDS.length]} of plot ${at + 1}`,
    posts: Array.from({ length: 3 + (at % 3) }, (_, place) => ({
      id: 100 * (at + 1) + place,
      author: NAMES[(at + place) % NAMES.length],
      time: `2024-0${place + 1}-${13 + (at % 15)} 10:0${place}`,
      text: sentence(100 * (at + 1) + place),
    })),
  }));
  const row = ({ id, title, posts }) =>
    `<tr><td><a href="/thread/${id}">${title}</a> by <i>${posts[0].author}</i></td><td>${posts.at(-1).time} <i>${posts.at(-1).author}</i></td></tr>`;
  const page = (title, body) =>
    `<title>${title}</title>${head}<header><b class="site">Allotment Talk</b> <a href="/">Home</a></header><main>${body}</main>`;
  const forum = { threads, show };
  const server = await serve((path, ...rest) => {
    const [, kind, id] = path.split('/');
    const thread = kind === 'thread' && threads[id - 1];
    if (thread) return page(thread.title, `<h1>${thread.title}</h1>${forum.show(thread)}`);
    if (path === '/board/1') return page('Plots', `<h1>Plots</h1><table>${threads.map(row).join('')}</table>`);
    return path === '/'
      ? page('Allotment Talk', '<table><tr><td><a href="/board/1">Plots</a></td></tr></table>')
      : other(path, ...rest);
  });
  return Object.assign(forum, server);
}
