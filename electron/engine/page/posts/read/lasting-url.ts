import { isVisitorParameter } from '../../../url/url.ts';
import type { Page } from '../../parse.ts';

function withoutVisitor(_url: string, path: string, query: string): string {
  const kept = query.split(/(?=[&;])/).filter((part) => !isVisitorParameter(part.replace(/^[&;]/, '')));
  const rest = kept.join('').replace(/^[&;]+/, '');
  return rest ? `${path}?${rest}` : path;
}

/** A reference made absolute, less any session id: that would leak into exports, and make each visit look like an edit. */
export function lastingUrl(reference: string | undefined, page: Page): string | null {
  const url = reference && reference !== '#' ? page.resolve(reference) : null;
  return url?.includes('?') ? url.replace(/^([^?#]*)\?([^#]*)/, withoutVisitor) : url;
}
