// Kinds of markup that the recorded sites lack, filled with the demo forums' posts.
import { DEMO_KINDS } from '../../electron/demo/kinds.ts';
import { stageForum } from '../staging/staged-forum.ts';
import type { TruePost as DemoPost } from '../staging/truth.ts';
import { bare, type TruePage, type TrueSite } from './truth.ts';

const THREADS_PER_SITE = 24;

interface Shown {
  id: number;
  subject: string;
  name: string;
  link: string;
  time: string;
  lines: string;
  paragraphs: string;
}

const each =
  (show: (post: Shown, at: number) => string) =>
  (posts: Shown[]): string =>
    posts.map(show).join('');
const card = (p: Shown, more = '', inText = ''): string =>
  `<div class="entry" id="e${p.id}"><div class="who">${p.link} <span class="when">${p.time}</span></div><div class="says">${p.paragraphs}${inText}</div>${more}</div>`;
const remark = (p: Shown): string =>
  `<li class="remark"><span class="note">${p.lines}</span> – ${p.link} <i>${p.time}</i></li>`;
const nested = ([p, ...rest]: Shown[]): string =>
  p
    ? `<li class="item" id="i${p.id}"><cite>${p.link}</cite><small class="at">${p.time}</small>${p.paragraphs}<a class="do" href="?to=${p.id}">Rispondi</a>${rest.length % 3 ? `<ol>${nested(rest)}</ol></li>` : `</li>${nested(rest)}`}`
    : '';

const STEPS = ['clean it', 'dry it', 'try again'];
/** Half of the posts are one paragraph, and the rest add the same steps to it. */
const withSteps = (post: DemoPost): DemoPost => ({
  ...post,
  text: [post.text.split('\n')[0], ...(post.id % 2 ? STEPS : [])].join('\n'),
});

const MARKUPS: Record<string, (posts: Shown[], others: Shown[]) => string> = {
  runs: each((p) => `<h4 id="r${p.id}">${p.link} – ${p.time}</h4>${p.paragraphs}<hr>`),
  'bare runs': each((p) => `<div class="head"><b>${p.name}</b> <small>${p.time}</small></div>${p.lines}<br><br>`),
  'nested records': (posts) => `<ol>${nested(posts)}</ol>`,
  'comments under posts': each(
    (p, at) =>
      (at % 3 === 0 ? card(p, '<ul class="remarks">').slice(0, -'</div>'.length) : remark(p)) +
      (at % 3 === 2 ? '</ul></div>' : ''),
  ),
  'a byline in words': each(
    (p) =>
      `<div class="box" id="b${p.id}"><div class="txt">${p.lines}</div><p class="foot">Dodano ${p.time}, autor wpisu ${p.name}</p></div>`,
  ),
  'a byline below the text': each(
    (p) =>
      `<div class="box" id="b${p.id}"><div class="txt">${p.lines}</div><div class="m">Posted ${p.time} by ${p.name}</div></div>`,
  ),
  'a subject in every post': each((p, at) => `<h3 class="title">${at ? 'Re: ' : ''}${p.subject}</h3>${card(p)}`),
  'a name before the date': each(
    (p) => `<div id="b${p.id}"><p>Kirjoittanut ${p.name} päivänä ${p.time}</p><div>${p.lines}</div></div>`,
  ),
  'a byline in the text': each(
    (p) => `<div class="box" id="b${p.id}">Lähettäjä: ${p.name}, ${p.time}<br><br>${p.lines}</div>`,
  ),
  'notes in the text': each((p, at) =>
    card(
      p,
      '',
      at % 3 === 1
        ? `<p class="re">Odpověď na <a href="#e${p.id - 1}">${p.name}</a></p>`
        : at % 5 === 2
          ? `<small>Muokattu viimeksi ${p.time}</small>`
          : '',
    ),
  ),
  'counts in the text': each((p) => card(p, '', `<div class="n">${p.id % 9} osób uznało to za pomocne</div>`)),
  'thanks in the text': each((p) => card(p, '', p.id % 2 ? `<p class="g">Grazie ricevuti: ${p.id % 7}</p>` : '')),
  'edit notes in the text': each((p) =>
    card(p, '', p.id % 2 ? `<div><i>Senast ändrad av ${p.name} ${p.time}</i></div>` : ''),
  ),
  'signatures in the text': each((p) =>
    card(
      p,
      '',
      p.name.length % 3
        ? `<div class="k">${p.name} has been at this for ${p.name.length} years, and is still learning.</div>`
        : '',
    ),
  ),

  'repeated lists': each((p) =>
    card({
      ...p,
      paragraphs: p.paragraphs.replace(
        `<p>${STEPS.join('</p><p>')}</p>`,
        `<ol class="steps"><li>${STEPS.join('</li><li>')}</li></ol>`,
      ),
    }),
  ),
  'a bold name in the record': each(
    (p) => `<div id="b${p.id}"><b>${p.name}</b><br><i>${p.time}</i>${p.paragraphs}</div>`,
  ),
  'an answer shown twice': (posts) =>
    each((p, at) =>
      card(
        p,
        at === 0 && posts[2]
          ? `<div class="best">${posts[2].link} ${posts[2].time}<div class="short">${posts[2].paragraphs}</div></div>`
          : '',
      ),
    )(posts),
  'teasers below': (posts, others) =>
    `${each((p) => card(p))(posts)}<div class="more">${each((p) => `<div class="row"><a href="/t/${p.id}">Another question of some length, number ${p.id}</a><div class="lead">${p.lines}</div>${p.link} <span>${p.time}</span></div>`)(others)}</div>`,
  'a box of the latest posts': (posts, others) =>
    `${each((p) => card(p))(posts)}<div id="right"><ul>${each((p) => `<li>${p.link} in <a href="/t/${p.id}#p${p.id}">a thread</a> ${p.time}<p>${p.lines.slice(0, 70)}…</p></li>`)(others)}</ul></div>`,
};

function shown({ id, author, postedAt, text, threadTitle }: DemoPost): Shown {
  const parts = text.replace(/[<&]/g, '').split(/\n+/);
  const link = `<a href="/u/${encodeURIComponent(author)}">${author}</a>`;
  return {
    id,
    subject: threadTitle,
    name: author,
    link,
    time: postedAt.slice(0, 16).replace('T', ' '),
    lines: parts.join('<br>'),
    paragraphs: parts.map((part) => `<p>${part}</p>`).join(''),
  };
}

function pageOf(url: string, html: string, posts: DemoPost[]): TruePage {
  const [first, last] = [posts[0], posts.at(-1)] as [DemoPost, DemoPost];
  const listed = {
    title: first.threadTitle,
    board: first.board,
    names: [first.author, last.author],
    numbers: [posts.length - 1, first.id],
    time: Date.parse(last.postedAt),
  };
  const own = posts.map(({ id, text, author, postedAt }) => ({
    id: String(id),
    words: bare(text),
    authors: [author],
    times: [Date.parse(postedAt)],
  }));
  return {
    url,
    html,
    servedAt: Date.UTC(2026, 0, 1),
    listed,
    isFirst: true,
    isLast: true,
    titles: [first.threadTitle],
    board: first.board,
    posts: own,
  };
}

export async function madeSites(): Promise<TrueSite[]> {
  const sites: TrueSite[] = [];
  for (const [number, kind] of DEMO_KINDS.entries()) {
    const { truth, origin, close } = await stageForum(kind, { posts: 300 });
    const threads = truth
      .threads()
      .filter(({ pageUrls }) => pageUrls.length === 1)
      .take(THREADS_PER_SITE)
      .map(({ id, url }) => ({ url, posts: [...truth.posts(id)] }))
      .toArray();
    const fixed = (text: string): string => text.replaceAll(origin, 'http://demo.invalid');
    const pages = await Array.fromAsync(threads, async ({ url, posts }) =>
      pageOf(fixed(url), fixed(await (await fetch(url)).text()), posts),
    );
    await close();
    sites.push({ name: kind, source: 'made', pages });
    for (const [name, markup] of Object.entries(MARKUPS).filter((_, at) => at % DEMO_KINDS.length === number)) {
      const made = threads.map((thread, at) => {
        const posts = name === 'repeated lists' ? thread.posts.map(withSteps) : thread.posts;
        const { threadTitle, board } = posts[0] as DemoPost;
        const others = threads
          .filter((_, other) => other !== at && (other + at) % 6 === 0)
          .map((other) => shown(other.posts.at(-1) as DemoPost));
        const html = `<title>${threadTitle} | Notes</title><p><a href="/">Notes</a> » <a href="/b/${board.length}">${board}</a></p><h2>${threadTitle}</h2><div id="all">${markup(posts.map(shown), others)}</div>`;
        return pageOf(`http://made.invalid/t/${at}`, html, posts);
      });
      sites.push({ name, source: 'made', pages: made });
    }
  }
  return sites;
}
