import { expect, test } from 'vitest';
import { textOf } from '../../../electron/engine/page/dom.ts';
import { hiddenElements } from '../../../electron/engine/page/hidden.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';

const SEEN = '<p>These words are there for every reader to see, and they are most of the page.</p>';
const hiddenIn = (html) => [...hiddenElements(parsePage(SEEN + html, 'https://pots.example/'))].map(textOf);

test.each([
  '<div style="color:red; DISPLAY : none !important"><b hidden>x</b></div>',
  '<p hidden>x</p>',
  '<span style="visibility:hidden">x</span>',
  '<font style="font-size:0px;color:#fff">x</font>',
  '<span style="opacity: 0">x</span>',
  '<div style="position:absolute;left:-9999px">x</div>',
  '<div style="height:0;overflow:hidden">x</div>',
  '<style>/* a */ .b, table tr.a {display:none}</style><table><tr class="z a"><td>x</table>',
  '<style>@media screen { #a {display:none} } @media print { #a {display:block} }</style><p id="a">x</p>',
  '<a href="/next">Next</a><span style="display:none">x</span>',
])('nothing brings out %s', (html) => {
  expect(hiddenIn(html)).toEqual(['x']);
});

test.each([
  '<button>Show</button><div style="display:none">x</div>',
  '<div><input type="button" value="Show"></div><div><div style="display:none">x</div></div>',
  '<table><tr><td><button>Show</button><tr><td><p style="display:none">x</table>',
  '<b style="cursor: pointer">Open</b><br><div style="display:none">x</div>',
  '<span hidden>x</span><a href="javascript:void(0)">more</a>',
  '<div class="bbSpoiler"><p style="display:none">x</p></div>',
  '<a href="#rest">3 more comments</a><hr><ul id="rest" style="display:none"><li>x</ul>',
  '<div id="posts" style="display:none">x</div><script>$("#posts").show()</script>',
  '<style>@media print { .a {display:none} }</style><style media="print">.a {display:none}</style><p class="a">x</p>',
  '<style>.a {display:none} div:hover .a {display:block}</style><p class="a">x</p>',
  '<style>.a {display:none}</style><p class="a" style="display:block">x</p>',
  '<style>.b .a, .a:empty, > .a, .a > {display:none}</style><p class="a">x</p>',
  '<ul style="font-size:0"><li>x</ul>',
  '<span style="font-size:0.8em;opacity:0.5;margin-left:-10px">x</span>',
  '<div style="height:0;overflow:hidden;padding-bottom:56%">x</div>',
])('a reader can see %s', (html) => {
  expect(hiddenIn(html)).toEqual([]);
});

test('a page that waits for its scripts hides only what it would hide then', () => {
  const post = `<div class="post">${SEEN}<i style="display:none">x</i></div>`;
  expect(hiddenIn(`<style>body, .post {visibility:hidden}</style>${post}${post}`)).toEqual(['x', 'x']);
});
