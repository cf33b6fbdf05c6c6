import { describe, expect, test } from 'vitest';
import { textOf } from '../../../../electron/engine/page/dom.ts';
import { keepTaught, teachTemplate } from '../../../../electron/engine/page/posts/learn/teach.ts';
import { readThread } from '../../../../electron/engine/page/posts/read-thread.ts';
import { context, expected, learnMarkup, MARKUPS, pageOf, post, postsOf } from './sample-pages.ts';

/** The innermost element that shows the text, as a click finds it. */
const clickOn = (page, text) =>
  page.elements.findLast((element) => element.name !== 'title' && textOf(element).includes(text));
const teach = (template, page, field, text) => teachTemplate(template, page, field, clickOn(page, text));
const read = (template, page) => readThread(page, template, context);

describe.each(Object.entries(MARKUPS))('in %s', (_, markup) => {
  test('one click on a text teaches every post of the site', () => {
    const posts = postsOf(1, 3);
    const template = teach(null, pageOf(1, markup(posts)), 'body', posts[1].text);
    expect(template.taught).toEqual(['body']);
    expect(read(template, pageOf(5, markup(postsOf(5, 4)))).posts).toMatchObject(postsOf(5, 4).map(expected));
  });

  test.each([1, 3])('a lost author and time are mended by a click on a page of %i', (count) => {
    const { template } = learnMarkup(markup);
    const broken = { ...template, layouts: template.layouts.map((layout) => ({ ...layout, author: [], time: [] })) };
    const posts = postsOf(1, count);
    const page = pageOf(1, markup(posts));
    const time = clickOn(page, posts[0].time) ?? clickOn(page, '1 year ago');
    const mended = teachTemplate(teach(broken, page, 'author', posts[0].author), page, 'time', time);
    expect(read(mended, pageOf(5, markup(postsOf(5, 4)))).posts).toMatchObject(postsOf(5, 4).map(expected));
  });
});

describe('a correction', () => {
  const { template } = learnMarkup(MARKUPS.cards);
  const page = pageOf(1, MARKUPS.cards(postsOf(1, 3)));
  const other = pageOf(5, MARKUPS.cards(postsOf(5, 2)));

  test('overrules what was learned, and survives relearning', () => {
    const taught = teach(teach(template, page, 'time', 'Joined: 2019-02-15'), page, 'title', 'Firing');
    const relearned = keepTaught(taught, learnMarkup(MARKUPS.cards).template);
    expect(relearned.taught).toEqual(['time', 'title']);
    expect(read(relearned, other)).toMatchObject({
      title: 'Firing',
      posts: [{ postedAt: '2019-02-15T00:00:00Z', author: 'Bo Li' }, { postedAt: '2019-03-15T00:00:00Z' }],
    });
    expect(keepTaught(template, null)).toBeNull();
    expect(keepTaught(taught, null)).toBe(taught);
  });

  test('names the board', () => {
    const taught = teach({ ...template, board: [] }, page, 'board', 'Firing');
    expect(read(taught, pageOf(6, MARKUPS.cards(postsOf(6, 1)))).board).toBe('Throwing');
  });

  test('sets apart a quote and a signature that have no telling name', () => {
    const text = '<div class="k1"><b>Too hot.</b></div>I agree.<div class="k2">Bye</div>';
    const marked = (thread) => pageOf(thread, MARKUPS.cards([post(thread, 0), post(thread, 1, { text })]));
    const taught = teach(teach(template, marked(1), 'quote', 'Too hot.'), marked(1), 'signature', 'Bye');
    expect(read(taught, marked(5)).posts[1]).toMatchObject({ text: 'I agree.', quotes: [{ text: 'Too hot.' }] });
  });

  test('adds an opening post that was missed, and keeps the replies', () => {
    const opened = (thread) =>
      pageOf(
        thread,
        `<section><b><a href="/people/9">Eve</a></b><div class="ask">Why ${thread}?</div></section>${MARKUPS.cards(postsOf(thread, 2))}`,
      );
    const taught = teach(template, opened(1), 'body', 'Why 1?');
    const retaught = teach(taught, page, 'body', post(1, 1).text);
    expect(read(retaught, opened(5)).posts).toMatchObject([
      { text: 'Why 5?', author: 'Eve', isOpening: true },
      ...postsOf(5, 2).map(expected),
    ]);
  });

  test('leaves out what only looks like a post', () => {
    const invited = (thread) => {
      const invitation = MARKUPS.cards([post(thread, 9, { text: 'Join us today.' })]).replace('card', 'card join');
      return pageOf(thread, MARKUPS.cards(postsOf(thread, 2)) + invitation);
    };
    expect(read(template, invited(5)).posts).toHaveLength(3);
    const taught = keepTaught(teach(template, invited(1), 'skip', 'Join us today.'), template);
    expect(read(taught, invited(5)).posts).toMatchObject(postsOf(5, 2).map(expected));
  });

  test('adds comments that no sample had', () => {
    const comment = (p) =>
      `<li class="k"><span class="s">${p.text}</span> <a href="${p.profile}">${p.author}</a> <i>${p.time}</i></li>`;
    const commented = (thread) => {
      const [a, b, c, d] = postsOf(thread, 4);
      return pageOf(thread, MARKUPS.cards([{ ...a, below: `<ul>${comment(b)}${comment(c)}</ul>` }, d]));
    };
    const taught = teach(template, commented(1), 'body', post(1, 1).text);
    expect(read(taught, commented(5)).posts).toMatchObject(postsOf(5, 4).map(({ text, author }) => ({ text, author })));
  });

  test('takes a name from a part of a line', () => {
    const markup = (posts) =>
      posts
        .map((p) => `<div><p class="t">${p.text}</p><p class="f">${p.time}, skrevet af ${p.author}</p></div>`)
        .join('');
    const { template: learned } = learnMarkup(markup);
    const broken = { ...learned, layouts: learned.layouts.map((layout) => ({ ...layout, author: [] })) };
    const taught = teach(broken, pageOf(1, markup(postsOf(1, 4))), 'author', `${post(1, 0).time}, skrevet af Bo Li`);
    expect(read(taught, pageOf(5, markup(postsOf(5, 2)))).posts).toMatchObject([
      { author: 'Bo Li' },
      { author: 'carl_7' },
    ]);
  });

  test.each([
    ['time', 'Log in', 'No date can be read there'],
    ['author', 'Log in', 'outside the posts'],
    ['quote', 'Log in', 'inside the text of a post'],
  ])('of the %s by a click on "%s" is refused', (field, text, message) => {
    expect(() => teach(template, page, field, text)).toThrow(message);
  });
});
