import { describe, expect, test } from 'vitest';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { readThread } from '../../../../electron/engine/page/posts/read-thread.ts';
import { postTemplateSchema } from '../../../../shared/template.ts';
import { demoForum } from '../../../support/demo.ts';
import {
  context,
  expected,
  learnFrom,
  learnMarkup,
  MARKUPS,
  pageOf,
  post,
  postsOf,
  readWith,
  titleOf,
} from './sample-pages.ts';

describe.each(Object.entries(MARKUPS))('posts laid out as %s', (_, markup) => {
  test('are read on a page that was no sample', () => {
    const learned = learnMarkup(markup);
    const posts = postsOf(5, 6);
    expect(readWith(learned, pageOf(5, markup(posts)))).toMatchObject({
      title: titleOf(5),
      board: 'Firing',
      posts: posts.map(expected),
    });
    expect(learned.confidence).toBe(1);
    expect(postTemplateSchema.parse(JSON.parse(JSON.stringify(learned.template)))).toEqual(learned.template);
  });

  test('are read when a thread has one short post', () => {
    const only = post(6, 0, { text: 'Any ideas?' });
    expect(readWith(learnMarkup(markup), pageOf(6, markup([only]))).posts).toMatchObject([expected(only)]);
  });

  test("keep a guest's name, though no sample had a guest", () => {
    const posts = [post(5, 0), post(5, 1, { author: 'Visitor', profile: null }), post(5, 2)];
    expect(readWith(learnMarkup(markup), pageOf(5, markup(posts))).posts).toMatchObject([
      { author: 'Bo Li', authorUrl: 'https://pots.example/people/2' },
      { author: 'Visitor', authorUrl: null },
      { author: 'Dörte' },
    ]);
  });

  test('are read from one page with no template', () => {
    const posts = postsOf(5, 4);
    expect(readThread(pageOf(5, markup(posts)), null, context).posts).toMatchObject(posts.map(expected));
  });
});

describe('an opening post in its own markup', () => {
  const article = (
    p,
  ) => `<article id="story-${p.id}"><div class="prose"><p>${p.text}</p><p>Thanks for reading, ${p.author}.</p></div>
    <footer><time>${p.time}</time> by <a href="${p.profile}">${p.author}</a></footer></article>`;
  const blog = ([first, ...rest]) => article(first) + MARKUPS.cards(rest);

  test('is marked, and has the same id on every page that repeats it', () => {
    const learned = learnMarkup(blog);
    const [first, ...rest] = postsOf(5, 5);
    const pages = [rest.slice(0, 2), rest.slice(2)].map(
      (replies) => readWith(learned, pageOf(5, blog([first, ...replies]))).posts,
    );
    expect(pages[0].map(({ isOpening }) => isOpening)).toEqual([true, false, false]);
    expect(pages[0][0]).toMatchObject({
      author: first.author,
      sitePostId: 'story-503',
      postedAt: expected(first).postedAt,
    });
    expect(pages[1]).toMatchObject([pages[0][0], ...rest.slice(2).map(expected)]);
  });

  test('is not followed by the teasers of other threads', () => {
    const teasers = postsOf(2, 3).map(
      (p) => `<div class="row"><a href="/thread/${p.id}">What is the best way to fire number ${p.id}?</a>
      <div class="lead">${p.text}</div><a href="${p.profile}">${p.author}</a> <span>${p.time}</span></div>`,
    );
    const long = post(5, 0, { text: 'A long account of a firing that went wrong in many ways. '.repeat(25).trim() });
    expect(readThread(pageOf(5, article(long) + teasers.join('')), null, context).posts).toHaveLength(1);
  });
});

test('nested replies know their parent, though the samples were flat', () => {
  const item = (
    p,
    replies = '',
  ) => `<li id="c${p.id}"><div class="box"><p class="by"><a href="${p.profile}">${p.author}</a> <em>${p.time}</em></p>
    <div class="says">${p.text}</div></div>${replies && `<ul>${replies}</ul>`}</li>`;
  const learned = learnMarkup((posts) => `<ul>${posts.map((p) => item(p)).join('')}</ul>`);
  const [a, b, c, d, e] = postsOf(5, 5);
  const { posts } = readWith(learned, pageOf(5, `<ul>${item(a, item(b, item(c)) + item(d))}${item(e)}</ul>`));
  expect(posts).toMatchObject([a, b, c, d, e].map(expected));
  expect(posts.map(({ parentSitePostId }) => parentSitePostId)).toEqual([null, '503', '510', '503', null]);
});

describe('what is no post', () => {
  const read = (posts) => readWith(learnMarkup(MARKUPS.cards), pageOf(5, MARKUPS.cards(posts))).posts;

  test("a signature in the body's own markup", () => {
    const posts = [post(5, 0, { below: '<div class="words">Keep your clay wet.</div>' }), post(5, 1)];
    expect(read(posts)).toMatchObject(posts.map(expected));
  });

  test('an empty slot for an advert', () => {
    expect(read([post(5, 0), post(5, 1, { text: '<script>ad()</script>', profile: null })])).toHaveLength(1);
  });

  test('but a picture with no words is one', () => {
    expect(read([post(5, 0, { text: '<img src="/pot.jpg">' })])).toMatchObject([
      { text: '', images: ['https://pots.example/pot.jpg'] },
    ]);
  });

  test('a page with no bylines teaches nothing', () => {
    expect(
      learnFrom(pageOf(1, '<div><p>You must log in to read this board, and members are added by hand.</p></div>')),
    ).toBeNull();
    expect(learnFrom()).toBeNull();
  });
});

test('text that repeats under one author is a signature, and under all is furniture', () => {
  const markup = (posts) =>
    MARKUPS.cards(
      posts.map((p) => ({
        ...p,
        text: `${p.text}<div class="x">Greetings from ${p.author}</div><div class="y">${p.place} found this useful</div>`,
      })),
    );
  const posts = postsOf(5, 3);
  expect(readWith(learnMarkup(markup), pageOf(5, markup(posts))).posts).toMatchObject(posts.map(expected));
});

test('a signature with no element of its own is cut at its rule', () => {
  const markup = (posts) =>
    MARKUPS.cards(posts.map((p) => ({ ...p, text: `${p.text}<hr>Greetings from <b>${p.author}</b>` })));
  const posts = postsOf(5, 3);
  expect(readWith(learnMarkup(markup), pageOf(5, markup(posts))).posts).toMatchObject(posts.map(expected));
});

test('a post whose time is in markup that no sample had still gets it', () => {
  const page = pageOf(
    5,
    MARKUPS.cards(postsOf(5, 2)).replace(/<div class="line">.*?<\/div>/, '<p>Pinned <i>2023-05-10 09:10</i></p>'),
  );
  expect(readWith(learnMarkup(MARKUPS.cards), page).posts).toMatchObject(postsOf(5, 2).map(expected));
});

describe('ids and links', () => {
  test('a place in the thread is no id', () => {
    const markup = (posts) => MARKUPS.cards(posts.map((p) => ({ ...p, id: p.place })));
    expect(readWith(learnMarkup(markup), pageOf(5, markup(postsOf(5, 2)))).posts).toMatchObject([
      { sitePostId: null },
      { sitePostId: null },
    ]);
  });

  test('the permalink is not the reply button, and no link keeps a session id', () => {
    const page = pageOf(5, MARKUPS.cards([post(5, 0, { profile: `/people?u=2&sid=${'a1'.repeat(16)}` })]));
    expect(readWith(learnMarkup(MARKUPS.cards), page).posts).toMatchObject([
      { url: 'https://pots.example/thread/p/503', authorUrl: 'https://pots.example/people?u=2' },
    ]);
  });

  test('attachments are found below the body', () => {
    const below = '<ul><li><a href="/attachment/9">plan.pdf</a></ul>';
    const { posts } = readWith(
      learnMarkup(MARKUPS.cards),
      pageOf(5, MARKUPS.cards([post(5, 0, { below }), post(5, 1)])),
    );
    expect(posts.map(({ attachments }) => attachments)).toEqual([['https://pots.example/attachment/9'], []]);
  });
});

describe('date settings', () => {
  const dated = (times, options) =>
    pageOf(1, MARKUPS.cards(times.map((time, place) => post(1, place, { time }))), options);

  test('one clear date settles the order for the whole site', () => {
    expect(learnFrom(dated(['03/04/2021 10:00', '03/14/2021 10:00'])).dates.order).toBe('mdy');
    expect(learnFrom(dated(['03/04/2021 10:00', '14/04/2021 10:00'])).dates.order).toBe('dmy');
  });

  test("failing that, the page's language does, unless it is plain English", () => {
    const times = ['03/04/2021 10:00', '04/04/2021 10:00'];
    expect(learnFrom(dated(times, { lang: 'fr' })).dates.order).toBe('dmy');
    const learned = learnFrom(dated(times));
    expect(readWith(learned, dated(times)).posts[0]).toMatchObject({ postedAt: null, postedText: '03/04/2021 10:00' });
    expect(readWith(learned, dated([times[0], '25/04/2021 10:00'])).posts[0].postedAt).toBe('2021-04-03T10:00:00Z');
  });

  test("the zone comes from the site's own note", () => {
    const page = dated(['2021-03-04 10:00', '2021-03-05 10:00'], { footer: 'All times are <b>GMT -5</b>.' });
    expect(readWith(learnFrom(page), page).posts[0].postedAt).toBe('2021-03-04T15:00:00Z');
  });
});

test.each(['tables', 'slugs', 'offsets', 'questions', 'next-only'])(
  'the %s demo forum is read exactly',
  async (kind) => {
    const { truth } = await demoForum(kind, { posts: 120 });
    const threads = [...truth.threads()].filter(({ pageUrls }) => pageUrls.length === 1);
    const pages = await Promise.all(threads.map(async ({ url }) => parsePage(await (await fetch(url)).text(), url)));
    const learned = learnFrom(...pages.slice(0, 5));
    threads.forEach(({ id, title, board }, i) => {
      const posts = [...truth.posts(id)].map(({ author, quotes }) => ({
        author,
        quotes: quotes.map((quote) => ({ author: quote.author })),
      }));
      expect(readWith(learned, pages[i])).toMatchObject({ title, board, posts });
    });
  },
);

describe('closing lines with no markup of their own', () => {
  const MOTTOS = { Ann: 'Fire low, fire slow.', Dörte: 'Mud is my medium.' };
  const textsWhenSigning = (signers) => {
    const signed = (p) => (signers.includes(p.author) ? { ...p, text: `${p.text}<br><br>${MOTTOS[p.author]}` } : p);
    const page = (thread) => pageOf(thread, MARKUPS.cards(postsOf(thread, 4).map(signed)));
    return readWith(learnFrom(...[1, 2, 3].map(page)), page(4)).posts.map(({ text }) => text);
  };

  test('are signatures where several members never vary theirs', () => {
    expect(textsWhenSigning(['Ann', 'Dörte'])).toEqual(postsOf(4, 4).map(({ text }) => text));
  });

  test("are the author's own where only one member has the habit", () => {
    expect(textsWhenSigning(['Ann'])[0]).toBe(`${post(4, 0).text}\n\n${MOTTOS.Ann}`);
  });
});

test.each([
  ['[Pinned] Kiln rules', 'Kiln rules'],
  ['Kiln rules <span>Closed</span>', 'Kiln rules'],
  ['[Solved] Kiln rules', '[Solved] Kiln rules'],
])('the heading %s gives the title that the window confirms', (heading, title) => {
  const html = `<title>${title} - Pots</title><h2>${heading}</h2>${MARKUPS.cards(postsOf(5, 2))}`;
  expect(readWith(learnMarkup(MARKUPS.cards), parsePage(html, 'https://pots.example/thread/5')).title).toBe(title);
});
