import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { coalesced } from '../app/hooks.ts';
import {
  type HeldPages,
  type LoadPage,
  nothingHeld,
  refreshed,
  withNextPage,
  withPreviousPage,
} from './keyed-pages.ts';

const STEPS = { next: withNextPage, previous: withPreviousPage, refresh: refreshed };
type Step = keyof typeof STEPS;

export interface KeyedPages<Row, Cursor> {
  held: HeldPages<Row, Cursor>;
  problem: string | undefined;
  request(step: Step): void;
}

/** Loads a list's pages one step at a time, so that answers never arrive out of order. */
export function useKeyedPages<Row, Cursor>(load: LoadPage<Row, Cursor>, refreshKey: unknown): KeyedPages<Row, Cursor> {
  const [held, setHeld] = useState(nothingHeld<Row, Cursor>);
  const [problem, setProblem] = useState<string>();
  const latestLoad = useRef(load);
  latestLoad.current = load;

  const [request] = useState(() => {
    const wanted = new Set<Step>();
    let current = held;
    const work = coalesced(async () => {
      for (const step of wanted) {
        // A refresh asked for during a refresh may have news, while a page asked for twice is wanted once.
        if (step === 'refresh') wanted.delete(step);
        try {
          current = await STEPS[step](current, latestLoad.current);
          setHeld(current);
          setProblem(undefined);
        } catch (error) {
          setProblem(messageOf(error));
        }
        if (step !== 'refresh') wanted.delete(step);
      }
    });
    return (step: Step): void => {
      wanted.add(step);
      void work();
    };
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new key is the reason to read again
  useEffect(() => request('refresh'), [request, refreshKey]);
  return { held, problem, request };
}
