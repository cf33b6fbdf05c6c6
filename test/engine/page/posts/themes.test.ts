import { describe, expect, test } from 'vitest';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { expected, learnFrom, learnMarkup, MARKUPS, pageOf, post, postsOf, readWith, titleOf } from './sample-pages.ts';

const each = (show) => (posts) => posts.map(show).join('');
const name = (p) => `<a href="${p.profile}">${p.author}</a>`;
const more = (p) => `${p.author} saw it too: ${p.text.split(',')[0]}, in the second firing as in the first.`;
const learnRich = (markup) =>
  learnFrom(...[5, 4, 6, 3].map((count, i) => pageOf(i + 1, markup(postsOf(i + 1, count)))));
const readFifth = (markup, posts = postsOf(5, 6)) => readWith(learnRich(markup), pageOf(5, markup(posts))).posts;

describe('words without an element of their own', () => {
  test.each([
    ['after a heading', each((p) => `<h4 id="h${p.id}">${name(p)}, ${p.time}</h4><p>${p.text}</p><p>${more(p)}</p>`)],
    [
      'beside the byline',
      each(
        (p) =>
          `<div class="c" id="c${p.id}"><cite>${name(p)}</cite><small>${p.time}</small><p>${p.text}</p><p>${more(p)}</p></div>`,
      ),
    ],
    [
      'spilling out of their element',
      each(
        (p) => `<div class="c" id="c${p.id}"><div class="h">${name(p)} <i>${p.time}</i></div>
        <div class="t"><p>${p.text}</p>${p.place % 2 ? `</div><p>${more(p)}</p>` : `<p>${more(p)}</p></div>`}</div>`,
      ),
    ],
  ])('are read whole %s', (_, markup) => {
    expect(readFifth(markup)).toMatchObject(
      postsOf(5, 6).map((p) => ({ ...expected(p), text: `${p.text}\n\n${more(p)}` })),
    );
  });

  test("leave out the replies that nest in their post's record", () => {
    const nested = ([p, ...rest]) =>
      p
        ? `<li id="k${p.id}" class="k"><b>${name(p)}</b> <time>${p.time}</time><p>${p.text}</p>${
            p.place % 2 ? `<ul>${nested(rest.slice(0, 1))}</ul></li>${nested(rest.slice(1))}` : `</li>${nested(rest)}`
          }`
        : '';
    expect(readFifth((posts) => `<ul>${nested(posts)}</ul>`)).toMatchObject(
      postsOf(5, 6).map((p) => ({ ...expected(p), parentSitePostId: p.place % 2 ? null : String(p.id - 7) })),
    );
  });
});

test('comments in a second markup are posts under the one that they follow', () => {
  const comment = (p) =>
    `<li class="aside" id="z${p.id}"><span class="s">${p.text}</span> – ${name(p)} <i>${p.time}</i></li>`;
  const markup = (posts) =>
    MARKUPS.cards(
      posts.flatMap((p, at) =>
        at % 3
          ? []
          : {
              ...p,
              below: `<ul>${posts
                .slice(at + 1, at + 3)
                .map(comment)
                .join('')}</ul>`,
            },
      ),
    );
  expect(readFifth(markup)).toMatchObject(
    postsOf(5, 6).map((p, at) => ({
      ...expected(p),
      sitePostId: `${at % 3 ? 'z' : ''}${p.id}`,
      parentSitePostId: at % 3 ? String(p.id - 7 * (at % 3)) : null,
    })),
  );
});

test.each([
  ['after the date', (p) => `<div class="t">${p.text}</div><div class="f">Written on ${p.time} by ${p.author}</div>`],
  [
    'in words of another language',
    (p) => `<p class="f">Skrevet af ${p.author} den ${p.time}</p><div class="t">${p.text}</div>`,
  ],
])('a name is read from a part of a line, %s', (_, inner) => {
  expect(readFifth(each((p) => `<div class="b" id="b${p.id}">${inner(p)}</div>`))).toMatchObject(
    postsOf(5, 6).map(expected),
  );
});

test('a byline that is the first line of the text is no part of it', () => {
  const markup = each(
    (p) => `<div class="b" id="b${p.id}">Fra: ${p.author}, ${p.time}<br><br>${p.text} ${more(p)}</div>`,
  );
  expect(readFifth(markup)).toMatchObject(postsOf(5, 6).map((p) => ({ ...expected(p), text: `${p.text} ${more(p)}` })));
});

test("a name is found though its link changes with the visitor's session", () => {
  const link = (p) => `<a href="${p.profile}?sid=${String(p.id).repeat(11).slice(0, 32)}">${p.author}</a>`;
  const markup = each(
    (p) => `<div id="b${p.id}"><div class="t">${p.text}</div><p>${link(p)} <i>${p.time}</i></p></div>`,
  );
  expect(readFifth(markup)).toMatchObject(postsOf(5, 6).map(expected));
});

test('the weekday before a date is no name', () => {
  const markup = each(
    (p) =>
      `<div id="b${p.id}"><b>${p.author}</b><br><i>${p.place % 2 ? 'Thu' : 'Sat'} Mar ${p.place} 10:00:00 UTC 2023</i><pre>${p.text}</pre></div>`,
  );
  expect(readFifth(markup).map(({ author }) => author)).toEqual(postsOf(5, 6).map(({ author }) => author));
});

describe('inside a body', () => {
  const adding = (part) => (posts) => MARKUPS.cards(posts.map((p) => ({ ...p, text: `<p>${p.text}</p>${part(p)}` })));

  test.each([
    ['a link to the post answered', (p) => `<div class="sv">Svar til <a href="#m${p.id - 7}">${p.author}</a></div>`],
    ['an edit note', (p) => `<div class="rd">Sidst rettet af ${p.author} ${p.time}</div>`],
  ])('%s is left out in any language', (_, note) => {
    expect(readFifth(adding((p) => (p.place % 2 ? '' : note(p))))).toMatchObject(postsOf(5, 6).map(expected));
  });

  test('a greeting that many members type stays', () => {
    const greeting = (p) => (p.place % 3 ? { ...p, text: `<p>Hello all,</p><p>${p.text}</p>` } : p);
    const posts = readFifth((all) => MARKUPS.cards(all.map(greeting)));
    expect(posts.map(({ text }) => text.startsWith('Hello all,'))).toEqual([true, true, false, true, true, false]);
  });

  test('a list that many members repeat stays', () => {
    const posts = readFifth(
      adding((p) => (p.place % 3 === 0 ? '' : '<ol class="steps"><li>wedge it</li><li>dry it</li></ol>')),
    );
    expect(posts.map(({ text }) => /wedge it.*dry it/s.test(text))).toEqual([true, true, false, true, true, false]);
  });
});

describe('the title', () => {
  const titleIn = (head) => {
    const page = (thread) =>
      parsePage(
        `${head(titleOf(thread), thread)}${MARKUPS.cards(postsOf(thread, 3))}`,
        `https://pots.example/thread/${thread}`,
      );
    const samples = [1, 2, 3, 4].map((thread) => ({
      page: page(thread),
      listed: { title: titleOf(thread), names: [], numbers: [] },
    }));
    return readWith(learnFrom(...samples), page(5)).title;
  };

  test.each([
    ['amid the words of the site', (title, n) => `<title>Pots</title><h3>Emne: ${title} (læst ${n * 31} gange)</h3>`],
    [
      'as the bare end of a trail',
      (title) =>
        `<title>Pots</title><h1>Pots</h1><p><a href="/">Home</a> » <a href="/forum/1">Firing</a> » ${title}</p>`,
    ],
    [
      'below a heading that names the board',
      (title, n) => `<title>${title}</title><h1>Board ${n % 2}</h1><div class="x"><b>${title}</b></div>`,
    ],
  ])('is found %s', (_, head) => {
    expect(titleIn(head)).toBe(titleOf(5));
  });

  test("is not a post's own subject, which differs on later pages", () => {
    const page = (thread, subjectOf) =>
      parsePage(
        `<title>${titleOf(thread)} - Pots</title>${postsOf(thread, 3)
          .map((p) => `<h3 class="title">${subjectOf(p)}</h3>${MARKUPS.cards([p])}`)
          .join('')}`,
        `https://pots.example/thread/${thread}`,
      );
    const learned = learnFrom(...[1, 2, 3, 4].map((thread) => page(thread, () => titleOf(thread))));
    expect(
      readWith(
        learned,
        page(5, () => 'Something else'),
      ).title,
    ).toBe(titleOf(5));
  });
});

describe('a false post', () => {
  const [a, b, c] = postsOf(5, 3);
  const readAround = (stray) =>
    readWith(learnRich(MARKUPS.cards), pageOf(5, MARKUPS.cards([a]) + stray + MARKUPS.cards([b, c]))).posts;
  const advert = MARKUPS.cards([post(5, 1, { author: 'Sponsor', profile: null, text: 'Buy a kiln today.' })])
    .replace(/ id="\w+"/, '')
    .replace(/ href="[^"]*"/g, '');

  test.each([
    ['an advert in the markup of a post', advert],
    ['an answer shown twice', `<div class="best">${MARKUPS.cards([c])}</div>`],
    [
      'a row that a style hides',
      `<style>.q { display: none }</style><div class="q">${MARKUPS.cards([post(6, 4)])}</div>`,
    ],
  ])('is left out: %s', (_, stray) => {
    expect(readAround(stray)).toMatchObject([a, b, c].map(expected));
  });

  test('is not one that repeats the words of another', () => {
    const posts = [a, { ...b, text: 'Thanks!' }, { ...c, text: 'Thanks!' }];
    expect(readFifth(MARKUPS.cards, posts)).toMatchObject(posts.map(expected));
  });
});

test.each(Object.entries(MARKUPS))('the order of the samples changes nothing in %s', (_, markup) => {
  const pages = [3, 1, 4].map((count, i) => pageOf(i + 1, markup(postsOf(i + 1, count))));
  expect(learnFrom(...pages.toReversed())).toEqual(learnMarkup(markup));
});
