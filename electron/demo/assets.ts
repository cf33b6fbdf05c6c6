import fs from 'node:fs';
import { resourcePath } from '../engine/api/basics.ts';
import { html } from './html.ts';
import type { Reply } from './http.ts';
import type { Site } from './site.ts';

/** The golden angle, which keeps neighbouring members' colours apart. */
const HUE_STEP = 137;

const resource = (name: string): string => fs.readFileSync(resourcePath('demo', name), 'utf8');
const typed = (type: string, body: string): Reply => ({ headers: { 'content-type': `${type}; charset=utf-8` }, body });

export const isAsset = (path: string): boolean => path === '/robots.txt' || path.startsWith('/assets/');

export function assetReply(site: Site, path: string): Reply {
  if (path === '/robots.txt') return typed('text/plain', `User-agent: *\nDisallow: ${site.scheme.templates.search}\n`);
  if (path === '/assets/style.css') return typed('text/css', resource('base.css') + resource(site.markup.stylesheet));
  if (path === '/assets/app.js') return typed('text/javascript', resource('app.js'));
  const member = site.content.seeded.members.find(({ id }) => path === `/assets/avatar-${id}.svg`);
  if (!member) return { status: 404 };
  const { source } = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
<rect width="40" height="40" fill="hsl(${member.id * HUE_STEP}, 38%, 48%)"/>
<text x="20" y="27" font-family="sans-serif" font-size="20" text-anchor="middle" fill="white">${member.name.charAt(0).toUpperCase()}</text></svg>`;
  return typed('image/svg+xml', source);
}
