export const dateOf = ({ time }) => `<time datetime="${time.toISOString()}">${time.toUTCString().slice(5, 22)}</time>`;

export const link = (url, text) => `<a href="${url.replaceAll('&', '&amp;')}">${text}</a>`;

/** Each theme lays out a row, from its title, its further cells and its last post, and a post. */
export const THEMES = {
  table: {
    list: (rows) => `<table><tr><th>Name<th>Count<th>Last post</tr>${rows.join('')}</table>`,
    row: (title, about, count, last) => `<tr><td>${title}<br><small>${about}</small><td>${count}<td>${last}</tr>`,
    post: (post, author, permalink) =>
      `<table id="p${post.id}"><tr><td><b>${author}</b><br>Member<td><div>${dateOf(post)} ${permalink}</div><div class="m">${post.text}</div></table>`,
  },
  blocks: {
    list: (rows) => `<div class="k1">${rows.join('')}</div>`,
    row: (title, about, count, last) =>
      `<div class="k2"><div><h3>${title}</h3><p>${about}</p></div><dl><dt>Replies<dd>${count}</dl><div class="k3">${last}</div></div>`,
    post: (post, author, permalink) =>
      `<article id="p${post.id}"><div class="k4"><h4>${author}</h4>${dateOf(post)} ${permalink}</div><div class="k5"><p>${post.text}</p></div></article>`,
  },
  /** Every link of a row stands side by side in one element. */
  flat: {
    list: (rows) => `<ul class="rows">${rows.join('')}</ul>`,
    row: (title, about, count, last) =>
      `<li>${title} <span>${about}</span> <span>${count} replies</span> <span>${last}</span>`,
    post: (post, author, permalink) =>
      `<div class="entry" id="p${post.id}"><p class="by">${author} ${dateOf(post)} ${permalink}</p><div class="says">${post.text}</div></div>`,
  },
};

export function pager(urlOf, page, count, style) {
  if (count < 2) return '';
  const next = page < count ? link(urlOf(page + 1), 'Next') : '';
  const previous = page > 1 ? link(urlOf(page - 1), 'Previous') : '';
  const numbers = Array.from({ length: count }, (_, at) =>
    at + 1 === page ? `<b>${page}</b>` : link(urlOf(at + 1), at + 1),
  );
  return `<p class="pages">${previous} ${style === 'next' ? '' : numbers.join(' ')} ${next}</p>`;
}
