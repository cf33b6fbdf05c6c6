import { expect, test } from 'vitest';
import { withoutTokens } from '../../../electron/engine/net/tokens.ts';

const TOKEN = 'a1b2c3d4e5f6a7b8c9d0';
const cleaned = (html, headers = {}, cookies = '') =>
  withoutTokens({ url: 'https://forum.example/t/1', headers, html, body: Buffer.from(html) }, cookies);

test.each([
  `<a href="/index.php?action=logout;f3e9a1=${TOKEN}">Leave</a>`,
  `<input type=hidden name=_xfToken value="1700000000,${TOKEN}">`,
  `<meta content='${TOKEN}' name="csrf-token">`,
  `<html data-csrf="${TOKEN}" lang="en">`,
  `<script>var my_post_key = "${TOKEN}";</script>`,
  `<script type="application/json">{"session":{"csrfToken":"${TOKEN}"}}</script>`,
  `<div data-config="{&quot;csrf_token&quot;:&quot;${TOKEN}&quot;}"></div>`,
])('blanks the token in %s, and its copies', (markup) => {
  const { html, body } = cleaned(`${markup}<p onclick="go('${TOKEN}')">Grüße</p>`);
  expect(html).not.toContain(TOKEN);
  expect(html).toContain('Grüße');
  expect(Buffer.from(body).toString()).toBe(html);
});

test('blanks what a header or a cookie gives away', () => {
  expect(cleaned('', { 'x-csrf-token': TOKEN }).headers).toEqual({ 'x-csrf-token': '0'.repeat(20) });
  expect(cleaned(`<b>${TOKEN} ann1984</b>`, {}, `user=2_${TOKEN}; name=ann1984`).html).toBe(
    `<b>${'0'.repeat(20)} ann1984</b>`,
  );
});

test('leaves the tokens that a post talks about', () => {
  const post = `<pre>token = "${TOKEN}"</pre><a href="https://other.example/logout?token=${TOKEN}">this</a>
    <script>show({"html":"token = \\"${TOKEN}\\""})</script>`;
  expect(cleaned(post).html).toBe(post);
});
