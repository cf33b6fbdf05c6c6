// Turns the README and docs/ into the pages of the studio's Help menu. The window serves one flat folder.
import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt();
/** They stand at the top of every page. */
const GUIDES = {
  'study-a-community.md': 'Study a community',
  'save-a-forum.md': 'Save a forum',
  'watch-a-brand.md': 'Watch a brand',
};
const builtName = (file) => `manual-${path.basename(file).replace(/\.md$/, '.html')}`;

/** As GitHub makes them, since the pages link to each other's headings. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');

/** A link to a file that the manual does not hold stays plain text. */
function relink(token) {
  const attribute = token.type === 'image' ? 'src' : 'href';
  const [file, anchor] = token.attrGet(attribute)?.split('#') ?? [];
  if (!file || file.startsWith('https:')) return;
  if (/\.(?:md|png)$/.test(file)) token.attrSet(attribute, builtName(file) + (anchor ? `#${anchor}` : ''));
  else token.attrs = null;
}

function pageOf(source) {
  const tokens = markdown.parse(source, {});
  for (const [at, token] of tokens.entries()) {
    if (token.type === 'heading_open') token.attrSet('id', anchorOf(tokens[at + 1].content));
    token.children?.forEach(relink);
  }
  const title = tokens.find(({ type }) => type === 'inline').content;
  const links = Object.entries({ 'README.md': 'Focus Studio manual', ...GUIDES }).map(
    ([file, label]) => `<a href="${builtName(file)}">${label}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${markdown.utils.escapeHtml(title)} – Manual</title>
<link rel="stylesheet" href="manual.css">
<nav>${links.join('')}</nav>
<main>${markdown.renderer.render(tokens, markdown.options, {})}</main>
</html>
`;
}

export function buildManual(root, folder) {
  const docs = fs.readdirSync(path.join(root, 'docs'), { recursive: true }).map((file) => path.join('docs', file));
  for (const file of ['README.md', ...docs]) {
    const [from, to] = [path.join(root, file), path.join(folder, builtName(file))];
    if (file.endsWith('.md')) fs.writeFileSync(to, pageOf(fs.readFileSync(from, 'utf8')));
    else if (file.endsWith('.png')) fs.copyFileSync(from, to);
  }
}
