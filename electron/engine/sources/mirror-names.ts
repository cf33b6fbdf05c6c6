// How wget and HTTrack name the files that they save, read backwards.
import { parse as parseHost } from 'tldts';

/** HTTrack notes each page's address and time in it. */
const MIRRORED_FROM = /<!-- Mirrored from (\S+) by HTTrack Website Copier[^,>]*,\s*([^>]*?GMT)/;
const SCRIPT = /\.(?:php\d?|aspx?|jsp|cgi|pl|cfm|do)/.source;
/** On Windows, wget writes `@` for `?`. */
const WINDOWS_QUERY = new RegExp(`(${SCRIPT}|\\.html?)@`, 'i');
const ADDED_ENDING = new RegExp(`(\\?.*|${SCRIPT})\\.html$|(\\?.*)\\.css$`, 'i');

export function mirroredFrom(html: string): { address: string; time: number } | null {
  const [, address, time = ''] = MIRRORED_FROM.exec(html) ?? [];
  return address ? { address: Buffer.from(address, 'latin1').toString(), time: Date.parse(time) } : null;
}

/** The host that a folder is named after. wget writes its port after `:` or `+`, and HTTrack after `_`. */
export function hostNamed(folder: string): string | null {
  const [, name = '', port] = /^([\w.-]+?)(?:[:+_](\d{2,5}))?$/.exec(folder) ?? [];
  const { isIp, isIcann, domain } = parseHost(name);
  const isHost =
    isIp || (isIcann && domain) || /(?:^localhost|\.(?:localhost|local|test|example|invalid|onion))$/.test(name);
  return isHost ? name + (port ? `:${port}` : '') : null;
}

/** The path and query that a file's name stands for. `hasAddedEnding` settles a `.html` that may be the site's own. */
export function addressOfName(name: string, hasAddedEnding = false): string {
  const plain = `/${name}`
    .replace(WINDOWS_QUERY, '$1?')
    .replace(ADDED_ENDING, '$1$2')
    .replace(/\/index\.html(?=\?|$)/, '/');
  return (hasAddedEnding ? plain.replace(/\.html$/, '') : plain)
    .replace(/\?.*/, (query) => query.replaceAll('%2F', '/'))
    .replace(/[#\\]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

/** From 1 if a page spells its own address without the `.html` of its file, to -1 if it spells it with. */
export function addedEndingSign(html: string, address: string): number {
  const stem = new URL(`http://host${address}`).pathname.replace(/\.html$/, '');
  if (html.includes(`${stem}.html`)) return -1;
  return Number(['"', "'", '#', '?'].some((end) => html.includes(stem + end)));
}
