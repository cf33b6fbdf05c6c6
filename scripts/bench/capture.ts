import type { FetchedPage } from '../../electron/engine/fetched-page.ts';

const FIRST_CAPTURED_AT = Date.UTC(2025, 0, 1);

/** An answer as an archive would hold it, a second after the one before. */
export function captureOf(url: string, type: string, body: string, place: number): FetchedPage {
  const content = { headers: { 'content-type': type }, body: Buffer.from(body), html: body, charset: 'utf-8' };
  return { requestedUrl: url, url, status: 200, ...content, servedAt: FIRST_CAPTURED_AT + place * 1000, elapsedMs: 0 };
}
