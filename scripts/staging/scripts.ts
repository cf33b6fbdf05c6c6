import { html } from '../../electron/demo/html.ts';
import { pageReply, type Reply, type Visit } from '../../electron/demo/http.ts';
import type { Context } from '../../electron/demo/markup/views.ts';
import type { Site } from '../../electron/demo/site.ts';

/** How a script-built forum leads to the rest of a list: by a pager that the script makes, or by a button. */
export type ScriptMode = 'pager' | 'load-more';

/** resources/demo/app.js asks for a page's content with this parameter, whose value is how many pages to show. */
export const SPAN_PARAMETER = '_pages';

const SHELL = html`<div id="app"></div><noscript>This forum needs JavaScript.</noscript><script src="/assets/app.js"></script>`;

const PAGERS: Record<ScriptMode, Context['scriptedPager']> = {
  pager: ({ page, pageCount, urlOf }) => {
    const urls = Array.from({ length: pageCount }, (_, at) => urlOf(at + 1));
    return pageCount > 1 && html`<div class="pages" data-page="${page}" data-urls="${JSON.stringify(urls)}"></div>`;
  },
  'load-more': ({ page, pageCount }) => page < pageCount && html`<button class="button load-more">Load more</button>`,
};

/** Every page is an empty shell, which a script fills from JSON. */
export function scriptedReply(site: Site, mode: ScriptMode, { url, place, context }: Visit): Reply {
  const span = Number(url.searchParams.get(SPAN_PARAMETER));
  const page = site.render({ ...context, scriptedPager: PAGERS[mode] }, place, span || 1);
  if ('redirect' in page) return pageReply(context, page);
  if (!span) return pageReply(context, { status: page.status, title: context.subject.name, body: SHELL });
  return {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ title: page.title, html: page.body.source }),
  };
}
