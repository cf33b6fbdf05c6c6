import { useState } from 'react';
import { MAX_PAGE_LINKS } from '../../shared/element-path.ts';
import type { ShownPage } from '../../shared/ipc/rules.ts';
import type { SeenLink } from '../../shared/overlay.ts';
import { withoutFragment } from '../../shared/url.ts';
import { useStudioEvent } from '../app/hooks.ts';

export interface Browsing {
  /** Null until one has loaded, and after a failure. */
  page: ShownPage | null;
  /** The shown page's links. */
  links: SeenLink[];
  /** Those of all the pages browsed, the latest last. */
  seen: SeenLink[];
}

const visitTo = (url: string): ShownPage => ({ url: withoutFragment(url), visit: Date.now() });

function merged(seen: SeenLink[], links: SeenLink[]): SeenLink[] {
  const byUrl = new Map<string, SeenLink>();
  for (const link of [...seen, ...links]) if (!byUrl.get(link.url)?.text) byUrl.set(link.url, link);
  return [...byUrl.values()].slice(-MAX_PAGE_LINKS);
}

/** Follows the embedded browser. */
export function useShownPage(): Browsing {
  const [page, setPage] = useState<ShownPage | null>(null);
  const [found, setFound] = useState({ url: '', links: [] as SeenLink[], seen: [] as SeenLink[] });
  const [hasFailed, setFailed] = useState(false);
  useStudioEvent('browser.changed', ({ problem }) => setFailed(problem !== null));
  useStudioEvent('browser.loaded', ({ url }) => setPage(visitTo(url)));
  useStudioEvent('browser.links', ({ url, links }) => {
    // A script may have gone on to another page without loading it.
    setPage((shown) => (shown?.url === withoutFragment(url) ? shown : visitTo(url)));
    setFound(({ seen }) => ({ url: withoutFragment(url), links, seen: merged(seen, links) }));
  });
  return { page: hasFailed ? null : page, links: found.url === page?.url ? found.links : [], seen: found.seen };
}
