// The search of the static HTML export. It reads the pieces in search/ one after another, and shows matches as it goes.
const RESULTS_AT_ONCE = 50;
const EXCERPT_BEFORE = 60;
const EXCERPT_LENGTH = 240;

const [field, list, standing, more] = ['q', 'results', 'standing', 'more'].map((id) => document.getElementById(id));
const pieces = Number(list.dataset.pieces);
const query = new URLSearchParams(location.search).get('q') ?? '';
const fold = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s/g, ' ');
const terms = [...fold(query).matchAll(/"([^"]+)"|([^\s"]+)/g)].map(([, phrase, word]) => phrase ?? word);
const waiting = [];
let loaded = 0;
let wanted = RESULTS_AT_ONCE;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The words around the first match, with the match marked. */
function excerptOf(text) {
  const letters = [...text];
  const folded = letters.map(fold);
  const whole = folded.join('');
  const term = terms.find((one) => whole.includes(one)) ?? '';
  const letterAt = (offset) => {
    let at = 0;
    for (let passed = 0; passed < offset; at++) passed += folded[at].length;
    return at;
  };
  const [start, end] = [0, term.length].map((length) => letterAt(whole.indexOf(term) + length));
  const from = Math.max(0, start - EXCERPT_BEFORE);
  const to = Math.max(end, from + EXCERPT_LENGTH);
  const cut = (first, last) => letters.slice(first, last).join('');
  return [
    from > 0 ? '…' : '',
    cut(from, start),
    element('mark', {}, cut(start, end)),
    cut(end, to),
    to < letters.length ? '…' : '',
  ];
}

function resultOf([file, position, title, author, day, text]) {
  const link = element('a', { href: `${file}#post-${position}`, dir: 'auto' }, title || 'Untitled thread');
  const byline = element('small', {}, element('bdi', {}, author), day && ' · ', element('bdi', {}, day));
  return element('article', {}, link, ' ', byline, element('div', { dir: 'auto' }, ...excerptOf(text)));
}

function goOn() {
  list.append(...waiting.splice(0, wanted - list.childElementCount).map(resultOf));
  const count = list.childElementCount;
  const isOver = loaded === pieces && waiting.length === 0;
  more.hidden = isOver || count < wanted;
  if (isOver) standing.textContent = `${count || 'No'} ${count === 1 ? 'post matches' : 'posts match'}.`;
  else if (count === wanted) standing.textContent = `The first ${count} matching posts.`;
  else {
    standing.textContent = `Searching… ${Math.round((100 * loaded) / pieces)}%`;
    const script = element('script', { src: `search/${loaded + 1}.js` });
    script.onload = () => script.remove();
    script.onerror = () => standing.replaceChildren('The search broke off: a file of this copy is missing.');
    document.head.append(script);
  }
}

window.searchPiece = (rows) => {
  for (const row of rows) {
    const [, position, title, author, , text] = row;
    const words = fold(`${position === 1 ? title : ''} ${author} ${text}`);
    if (terms.every((term) => words.includes(term))) waiting.push(row);
  }
  loaded++;
  goOn();
};

more.onclick = () => {
  wanted += RESULTS_AT_ONCE;
  goOn();
};
field.value = query;
if (terms.length > 0) goOn();
else field.focus();
