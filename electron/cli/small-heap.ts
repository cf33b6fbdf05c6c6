import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** Beyond this a larger young heap makes a crawl no faster, and V8 would let it grow to several times as much. */
const ENOUGH_BYTES = 16 * 2 ** 20;
const CHECK_MS = 250;

/**
 * Pages and rows live for a moment only. Yet V8 doubles its young heap again and again the longer a job runs, and lets
 * the old one grow to four times what is alive, with the buffers that its garbage holds.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=100');
}

export function keepHeapSmallOnceWarm(): void {
  const timer = setInterval(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    if ((young?.space_size ?? 0) < ENOUGH_BYTES) return;
    keepHeapSmall();
    clearInterval(timer);
  }, CHECK_MS).unref();
}
