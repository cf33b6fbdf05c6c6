import type { PageActivity } from '../../shared/ipc/render.ts';

/** Watches what a hidden page is still doing. Like the agent, it is sent there as text, and must stand alone. */
export function watchActivity(): () => PageActivity {
  /** Longer timers, and those set by timers of timers, are clocks and polls, not steps in building the page. */
  const MAX_TIMER_MS = 2000;
  const MAX_TIMER_DEPTH = 2;
  let changedAt = performance.now();
  let awaited = 0;

  const timers = new Set<number>();
  let timerDepth = 0;
  const { setTimeout: startTimer, clearTimeout: stopTimer } = window as Window;
  Object.assign(window, {
    setTimeout(handler: TimerHandler, ms = 0, ...args: unknown[]): number {
      if (typeof handler !== 'function') return startTimer(handler, ms);
      const depth = timerDepth + 1;
      const id: number = startTimer(() => {
        timers.delete(id);
        timerDepth = depth;
        try {
          handler(...args);
        } finally {
          timerDepth = 0;
        }
      }, ms);
      if (ms <= MAX_TIMER_MS && depth <= MAX_TIMER_DEPTH) timers.add(id);
      return id;
    },
    clearTimeout(id: number): void {
      timers.delete(id);
      stopTimer(id);
    },
  });

  new MutationObserver((changes) => {
    const nodes = changes.flatMap((change) => [...change.addedNodes, ...change.removedNodes]);
    if (nodes.some((node) => node instanceof Element)) changedAt = performance.now();
  }).observe(document, { childList: true, subtree: true });

  const done = (): void => {
    awaited--;
    changedAt = performance.now();
  };
  const countCalls = (owner: object, name: string): void => {
    const original = Reflect.get(owner, name);
    Reflect.set(owner, name, function (this: unknown, ...args: unknown[]): Promise<unknown> {
      const answer = original.apply(this, args);
      awaited++;
      return answer.finally(done);
    });
  };
  countCalls(window, 'fetch');
  for (const name of ['json', 'text']) countCalls(Response.prototype, name);
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body): void {
    this.addEventListener('loadend', done, { once: true });
    awaited++;
    send.call(this, body);
  };

  return () => ({
    isIdle: document.readyState === 'complete' && timers.size === 0,
    quietMs: performance.now() - changedAt,
    awaited,
  });
}
