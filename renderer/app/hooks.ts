import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { ArgsOf, ChannelName, EventName, Events, ResultOf } from '../../shared/ipc/contract.ts';
import { isShortcut } from '../../shared/shortcuts.ts';
import { useAppState } from './app-state.ts';
import { call, listen } from './bridge.ts';

export function useStudioEvent<Name extends EventName>(name: Name, listener: (payload: Events[Name]) => void): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => listen(name, (payload) => onEvent(payload)), [name]);
}

/** Any key, anywhere in the window. */
export function useKeyDown(handle: (event: KeyboardEvent) => void): void {
  const onKeyDown = useEffectEvent(handle);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** Bare keys, anywhere in the window but in a field, a dialog or a menu. */
export function useShortcuts(keys: readonly string[], onKey: (key: string) => void): void {
  useKeyDown((event) => {
    if (!isShortcut(event, keys) || document.querySelector('.dialog, .popover')) return;
    event.preventDefault();
    onKey(event.key);
  });
}

/** Runs `work` one call at a time: asking while it runs makes it run once more afterwards, however often it is asked. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

export interface Answer<Result> {
  /** The last answer stays until the next one comes, so that nothing flickers. */
  data: Result | undefined;
  problem: string | undefined;
  /** True until the present arguments have their answer. */
  isLoading: boolean;
  reload(): void;
}

/** Asks a channel, and again when `args` or `refreshKey` change or the engine restarts. Null `args` ask nothing. */
export function useAnswer<Name extends ChannelName>(
  channel: Name,
  args: ArgsOf<Name> | null,
  refreshKey?: unknown,
): Answer<ResultOf<Name>> {
  const argsKey = JSON.stringify(args);
  const isEngineRunning = useAppState((state) => state.app?.engine.status === 'running');
  const [answer, setAnswer] = useState<{ argsKey?: string; data?: ResultOf<Name>; problem?: string }>({});
  const ask = useRef(() => {});

  useEffect(() => {
    let isCurrent = argsKey !== 'null';
    ask.current = coalesced(async () => {
      if (!isCurrent) return;
      const next = await call(channel, JSON.parse(argsKey)).then(
        (data) => ({ data }),
        (error) => ({ problem: messageOf(error) }),
      );
      if (isCurrent) setAnswer({ argsKey, ...next });
    });
    return () => {
      isCurrent = false;
    };
  }, [channel, argsKey]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these is a reason to ask again
  useEffect(() => void ask.current(), [channel, argsKey, refreshKey, isEngineRunning]);

  const reload = useCallback(() => void ask.current(), []);
  if (args === null) return { data: undefined, problem: undefined, isLoading: false, reload };
  const isLoading = answer.argsKey !== argsKey;
  return { data: answer.data, problem: isLoading ? undefined : answer.problem, isLoading, reload };
}

/** Follows `value`, but changes at most once in `ms`: a `refreshKey` from live progress, or a typed query. */
export function useThrottled<Value>(value: Value, ms: number): Value {
  const [shown, setShown] = useState(value);
  const changedAt = useRef(0);
  useEffect(() => {
    const show = (): void => {
      changedAt.current = performance.now();
      setShown(value);
    };
    const timer = setTimeout(show, changedAt.current + ms - performance.now());
    return () => clearTimeout(timer);
  }, [value, ms]);
  return shown;
}
