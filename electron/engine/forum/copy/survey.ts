import { isJoiningUrl, isSignInUrl, mayAct } from '../../net/actions.ts';
import type { CaptureIndex } from '../../store/capture-index.ts';
import { UrlShapes } from '../../url/shape.ts';
import type { PageGroup } from '../learn/learn-copy.ts';

/** Enough addresses to show what varies in them. Twice as many are held, and thinned as more come. */
const KEPT_URLS = 100;
const KEPT_LARGEST = 4;
/** Addresses that are all unlike would otherwise fill the memory. */
const MOST_GROUPS = 20_000;

export interface Survey {
  shapes: UrlShapes;
  /** The largest first. */
  groups: PageGroup[];
}

/** Forms for replying, joining and signing in, which a copier saves once for each post. */
export const isFormUrl = (url: string): boolean =>
  mayAct(url) || isSignInUrl(new URL(url)) || isJoiningUrl(new URL(url));

/** Sorts a copy's pages into kinds by their addresses. It reads none of them. */
export function surveyCopy(index: CaptureIndex): Survey {
  const shapes = new UrlShapes();
  for (const { url } of index.pages()) shapes.see(url);
  const groups = new Map<string, PageGroup & { step: number; sized: { url: string; size: number }[] }>();
  let lastKey = '';
  for (const { key, url, size, capturedAt } of index.pages()) {
    const shape = shapes.of(url);
    if (!groups.has(shape) && groups.size >= MOST_GROUPS) continue;
    const group = groups.get(shape) ?? {
      shape,
      count: 0,
      urls: [],
      largest: [],
      from: capturedAt,
      to: capturedAt,
      step: 1,
      sized: [],
    };
    groups.set(shape, group);
    Object.assign(group, { from: Math.min(group.from, capturedAt), to: Math.max(group.to, capturedAt) });
    if (key === lastKey) continue;
    lastKey = key;
    group.sized = [...group.sized, { url, size }].sort((a, b) => b.size - a.size).slice(0, KEPT_LARGEST);
    if (group.count++ % group.step === 0) group.urls.push(url);
    if (group.urls.length < 2 * KEPT_URLS) continue;
    group.urls = group.urls.filter((_, at) => at % 2 === 0);
    group.step *= 2;
  }
  const all = [...groups.values()].map(({ step, sized, ...group }) => ({
    ...group,
    largest: sized.map(({ url }) => url),
  }));
  return { shapes, groups: all.filter(({ urls }) => !urls.every(isFormUrl)).sort((a, b) => b.count - a.count) };
}
