import { expect, test } from 'vitest';
import { parsePage } from '../../../electron/engine/page/parse.ts';
import { wallOf } from '../../../electron/engine/page/walls.ts';

const MENU = `<nav>${Array.from({ length: 15 }, (_, i) => `<a href="/${i}">Section number ${i} of the site</a>`).join('')}</nav>`;
const FORM = '<form method="post"><input name="u"><input type="PASSWORD" name="p"><button>OK</button></form>';
const SIGN_IN_BOX = `<header>${FORM}</header>`;
const ARTICLE = `<p>${'The error was mine: tomatoes want more sun than I gave them. '.repeat(40)}</p>`;

test.each([
  ['consent', 'Garden', '<p>Are you 18 years old?</p><a href="/ok">Yes</a> <a href="https://kids.example/">No</a>'],
  ['consent', 'Kert', '<p>Elmúltál már?</p><form method="post"><button name="a" value="1">Igen</button></form>'],
  [
    'consent',
    'Kert',
    '<p>Mikor?</p><form><select></select><select></select><select></select><button>OK</button></form>',
  ],
  [
    'consent',
    'Garden',
    `<p>${'We and our partners use cookies to measure things. '.repeat(40)}</p><button>Fine</button>`,
  ],
  [null, 'Garden', `${MENU}<p>We use cookies.</p><form><button>Fine</button></form>`],
  [null, 'Roses', '<p>Nothing here yet.</p><form><select name="board"></select><button>Go</button></form>'],
  ['challenge', 'Kert', '<p>Egy pillanat.</p><script>crypto.subtle.digest("SHA-256", seed).then(go)</script>'],
  ['challenge', 'Kert', '<script>document.cookie = "pass=" + 6 * 7; location.reload()</script>'],
  ['needs-scripts', 'Kert', '<div id="app"></div><script>show("sha256(x) at this difficulty")</script>'],
  ['challenge', 'One moment', '<p>We are checking your browser.</p>'],
  ['challenge', 'Prüfung', '<p>Bitte bestätige, dass du ein Mensch bist.</p>'],
  ['challenge', 'example.org', '<div id="captcha-box"></div><script src="/c.js"></script>'],
  ['challenge', 'Garden', `${MENU}<h1>Are you a robot?</h1><form><input name="answer"></form>`],
  ['error', 'Too many requests', '<p>We saw unusual traffic from you. Slow down.</p>'],
  ['needs-scripts', 'Garden', '<p>Just a moment…</p><script src="/app.js"></script>'],
  [null, 'Contact', `${MENU}<form><textarea></textarea>Captcha: <input class="captcha"></form>`],
  ['sign-in', 'Garden', `${MENU}<main>${FORM}</main>`],
  ['sign-in', 'Вход', `${MENU}<div class="sidebar">${FORM}</div>${ARTICLE}`],
  ['sign-in', 'Garden', `${MENU}<p>You must be logged in to view this board.</p>`],
  ['sign-in', 'Garden', `${MENU}<h1>Error</h1><p>Please log in.</p>${FORM}<div class="captcha"></div>`],
  ['error', 'Garden', `${SIGN_IN_BOX}${MENU}<p>The topic does not exist.</p>`],
  ['error', 'Database error', '<p>Too many connections</p>'],
  ['error', 'Garten', `${MENU}<p>Wegen Wartungsarbeiten geschlossen.</p><script src="/a.js"></script>`],
  ['needs-scripts', 'Garden', '<div id="app">Loading…</div><script src="/app.js"></script>'],
  ['needs-scripts', 'Garden', '<div id="app"></div><script src="/captcha/api.js"></script>'],
  ['needs-scripts', 'Garden', `${MENU}<noscript>Please turn on JavaScript.</noscript><script type="module"></script>`],
  [null, 'Garden', `${SIGN_IN_BOX}${MENU}<p>No topics yet. You must be logged in to create new topics.</p>`],
  [null, 'Swaps', `${SIGN_IN_BOX}<h1>Swaps</h1><p><a href="/in">Log in</a> to post in this board.</p>`],
  [null, 'Swaps', `${SIGN_IN_BOX}<h1>Swaps</h1><p>No topics yet.</p>`],
  [null, 'Tomatoes', `${MENU}<p>Mine are red.</p><p>You must be logged in to reply.</p>${FORM}`],
  [null, 'Why does my login fail on Sundays? - Garden', `<div id="top">${FORM}</div>${MENU}${MENU}<p>It does.</p>`],
  [null, 'Garden', `${MENU}<a href="/b">Errors and bugs</a><p>No topics yet.</p><script src="/a.js"></script>`],
  [null, 'Are you a robot?', `${MENU}${ARTICLE}`],
  [null, 'Garden', ''],
])('%s: a page titled "%s" (%#)', (wall, title, body) => {
  expect(wallOf(parsePage(`<title>${title}</title><body>${body}`, 'https://forum.example.org/'))).toBe(wall);
});
