import { crc32, deflateSync } from 'node:zlib';
import { PLAIN_RULES, plainForum, plainTemplate, postMarkup } from './plain-forum.ts';
import { recipeOf } from './recipes.ts';

/** A PNG of stripes, in colours that follow from its name. */
export function png(name, width = 320, height = 180) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const line = (y) =>
    Buffer.concat([Buffer.of(0), Buffer.alloc(3 * width, number(crc32(`${name} ${y >> 5}`)).subarray(1))]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([number(width), number(height), Buffer.of(8, 2, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.concat(Array.from({ length: height }, (_, y) => line(y))))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const file = (type, body, headers = {}) => ({ headers: { 'content-type': type, ...headers }, body: Buffer.from(body) });

export const FILES = {
  '/theme/main.css': file('text/css', '@import "more.css"; /* url(unused.png) */ body { background: url(paper.png) }'),
  '/theme/more.css': file('text/css', '.post { border: 1px solid teal }'),
  '/theme/paper.png': file('image/png', png('paper', 8, 8)),
  '/smilies/grin.png': file('image/png', png('grin', 16, 16)),
  '/pictures/bed.png': file('image/png', png('bed')),
  '/pictures/same-bed.png': file('application/octet-stream', png('bed')),
  '/gallery?thumb=7': file('image/png', png('shed', 96, 54)),
  '/gallery?full=7': file('image/png', png('shed', 640, 360)),
  '/pictures/plan.svg': file(
    'image/svg+xml',
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><script>alert(1)</script><circle cx="20" cy="20" r="18" fill="teal"/></svg>',
  ),
  '/attachment?id=1': file('application/pdf', `%PDF-${'long '.repeat(300_000)}`, {
    'content-disposition': "attachment; filename*=UTF-8''Gr%C3%B6%C3%9Fe.pdf",
  }),
  '/attachment?id=2': file('text/html', '<script>alert(2)</script>', {
    'content-disposition': 'attachment; filename="../../notes.html"',
  }),
  '/attachment?id=3': file('text/html', '<h1>Please sign in</h1>'),
};

const ADDED = {
  100: '<p><img src="/pictures/bed.png" alt="The bed"></p> Done <img src="/smilies/grin.png" alt=":D">',
  101: '<p><a href="/gallery?full=7"><img src="/gallery?thumb=7" alt="The shed"></a> <img src="/pictures/plan.svg" alt="The plan"></p>',
  102: '<p><a href="/attachment?id=1">sizes</a> <a href="/attachment?id=2">notes</a> <a href="/attachment?id=3">secret</a></p>',
  200: '<img src="/pictures/same-bed.png"> <img src="/pictures/lost.png">',
  201: '<a href="/show?post=302">that post</a> <a href="/thread/4">that thread</a> <a href="/thread/5#p501">an answer</a> <a href="/show?post=9999">a lost post</a>',
};

/** A forum whose first two threads have files of every kind, and links to posts. `added` gives more posts more markup. */
export const illustratedForum = ({ added = {}, other = (_path, _request, _response) => null } = {}) =>
  plainForum({
    head: '<link rel="stylesheet" href="/theme/main.css"><img src="/cron" width="1" height="1">',
    show: ({ posts }) =>
      posts
        .map((post) =>
          postMarkup({ ...post, text: `${post.text} ${{ ...ADDED, ...added }[post.id] ?? ''}` }).replace(
            '<p class="rank">',
            `<img class="avatar" src="/faces/${post.author}.png" alt="">$&`,
          ),
        )
        .join(''),
    other: (path, ...rest) =>
      FILES[path] ?? (path.startsWith('/faces/') ? file('image/png', png(path, 64, 64)) : other(path, ...rest)),
  });

export const illustratedRecipe = (origin) =>
  recipeOf(PLAIN_RULES, { entryUrl: `${origin}/`, template: plainTemplate() });
