const BASE = 31;

/** Calls `visit` with a hash of each stretch of this length in the text. */
function eachStretch(text: string, length: number, visit: (hash: number) => void): void {
  let leaving = 1;
  for (let step = 0; step < length; step++) leaving = Math.imul(leaving, BASE);
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
    if (at >= length) hash = (hash - Math.imul(leaving, text.charCodeAt(at - length))) | 0;
    if (at >= length - 1) visit(hash);
  }
}

/** For each of many probes of one length, the places of the texts that may hold it, in order. One pass finds them all. */
export function holdersOf(probes: string[], length: number, texts: string[]): Map<string, number[]> {
  const byHash = new Map<number, number[]>();
  const byProbe = new Map<string, number[]>();
  for (const probe of probes) {
    eachStretch(probe, length, (hash) => {
      const holders = byHash.get(hash) ?? [];
      byHash.set(hash, holders);
      byProbe.set(probe, holders);
    });
  }
  for (const [place, text] of byHash.size > 0 ? texts.entries() : []) {
    eachStretch(text, length, (hash) => {
      const holders = byHash.get(hash);
      if (holders && holders.at(-1) !== place) holders.push(place);
    });
  }
  return byProbe;
}

/** The last `count` of the ascending places that lie before one, the nearest first. */
export function placesBefore(places: number[], limit: number, count: number): number[] {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((places[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return places.slice(Math.max(0, low - count), low).reverse();
}
