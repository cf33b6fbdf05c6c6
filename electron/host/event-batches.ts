import type { Emit, StudioEvent } from '../../shared/ipc/contract.ts';

/** Often enough to look live, and seldom enough that a full-speed crawl costs the window a few renders a second. */
const BATCH_MS = 100;

export function batchedEmit(deliver: (events: StudioEvent[]) => void): Emit {
  const waiting = new Map<string | symbol, StudioEvent>();
  const flush = (): void => {
    const events = [...waiting.values()];
    waiting.clear();
    deliver(events);
  };
  return (name, payload, key) => {
    if (waiting.size === 0) setTimeout(flush, BATCH_MS);
    const slot = key === undefined ? Symbol() : `${name} ${key}`;
    // A replaced event moves to the end, so that the batch stays in the order of its news.
    waiting.delete(slot);
    waiting.set(slot, { name, payload } as StudioEvent);
  };
}
