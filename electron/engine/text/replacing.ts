import type { Span } from '../../../shared/corpus.ts';

export interface Replacement extends Span {
  text: string;
}

/** In order, and without those that begin inside an earlier or a longer one. */
function apart(replacements: Replacement[]): Replacement[] {
  const kept: Replacement[] = [];
  for (const each of replacements.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (each.start >= (kept.at(-1)?.end ?? 0)) kept.push(each);
  return kept;
}

/** Changes a text that markup has cut into pieces. What spans several goes into the first of them. */
function replaceAcross(pieces: string[], replacements: Replacement[]): string[] {
  const whole = pieces.join('');
  const queue = apart(replacements).reverse();
  let [done, end] = [0, 0];
  return pieces.map((piece) => {
    end += piece.length;
    let result = '';
    for (let next = queue.at(-1); next && next.start < end; next = queue.at(-1)) {
      result += whole.slice(done, next.start) + next.text;
      done = next.end;
      queue.pop();
    }
    result += whole.slice(done, end);
    done = Math.max(done, end);
    return result;
  });
}

export const replaced = (text: string, replacements: Replacement[]): string =>
  replacements.length === 0 ? text : replaceAcross([text], replacements).join('');

/** Replaces what `find` finds in the pieces as they read together, and in each that is glued to its neighbour. */
export function replacedInPieces(pieces: string[], find: (text: string) => Replacement[]): string[] {
  const whole = pieces.join('');
  let offset = 0;
  const inPieces = pieces.flatMap((piece) => {
    const from = offset;
    offset += piece.length;
    const isGlued = [from, offset].some((at) => at > 0 && /^[\p{L}\p{N}]{2}$/u.test(whole.slice(at - 1, at + 1)));
    return isGlued ? find(piece).map((each) => ({ ...each, start: from + each.start, end: from + each.end })) : [];
  });
  return replaceAcross(pieces, [...find(whole), ...inPieces]);
}
