import * as fc from 'fast-check';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { expect, test } from 'vitest';
import { parsePage } from '../../../electron/engine/page/parse.ts';

const PIECES = [
  ...[
    '<p>',
    '</p>',
    '<B>',
    '</b>',
    '<a',
    '</a',
    '<div',
    '<br/>',
    '<table>',
    '<tr>',
    '<td>',
    '</table>',
    '<pre>',
    '<select>',
    '<option>',
  ],
  ...[
    '<script>',
    '</script>',
    '<style>',
    '</style>',
    '<title>',
    '</title>',
    '<svg>',
    '<path/>',
    '</svg>',
    '<noscript>',
    '<head>',
    '<x-y>',
  ],
  ...[
    ' href="/a?b=1&amp;c=2"',
    " ID='x'",
    ' id="y"',
    ' hidden',
    ' a=b',
    ' t="&lt;&amp"',
    ' u="a&copy=1"',
    ' v="/"',
    '=',
    '"',
    "'",
    '>',
    '/>',
    '/',
  ],
  ...[
    '<!--',
    '-->',
    '-',
    '<',
    '&amp;',
    '&nbsp;',
    '&',
    '&#10;',
    ' ',
    '\n',
    '\r\n',
    '\r',
    '\t',
    '\0',
    'word',
    'two words',
    'é',
    '😀',
    'K',
  ],
];

const outline = (node) =>
  node.children ? [node.name, { ...node.attribs }, node.children.map(outline)] : [node.type, node.data];

test("the tree is the one that parse5's own tokenizer gives", async () => {
  const pages = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
  const isSame = (html) => {
    const stock = parse(html, { treeAdapter: adapter, scriptingEnabled: false });
    expect(outline(parsePage(html, 'http://example.org/').document)).toEqual(outline(stock));
  };
  await fc.assert(fc.property(pages, isSame), { seed: 7, numRuns: 3000 });
});
