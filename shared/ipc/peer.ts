import { FocusError, isAbort, messageOf } from '../errors.ts';
import type { Outcome } from './channel.ts';

/** Runs a handler. A failure becomes a sentence; one that nobody foresaw is also logged with its stack. */
export async function outcomeOf<Value>(work: () => Value): Promise<Outcome<Awaited<Value>>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof FocusError) return { problem: error.message };
    if (isAbort(error)) return { problem: 'The work was cancelled.' };
    console.error(error);
    return { problem: `Something unexpected went wrong: ${messageOf(error)}` };
  }
}

export function valueOrThrow(outcome: Outcome): unknown {
  if ('problem' in outcome) throw new FocusError(outcome.problem);
  return outcome.value;
}

export type PeerMessage = { id: number; method: string; args: unknown[] } | { id: number; outcome: Outcome };

type Methods<Api> = { [Name in keyof Api]: (...args: never[]) => unknown };

/** Typed calls in both directions over a message port, to a process or a worker that offers `Remote`. */
export class Peer<Remote extends Methods<Remote>> {
  readonly #post: (message: PeerMessage) => void;
  readonly #local: object;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #lastId = 0;
  #closedBecause: string | undefined;

  constructor(post: (message: PeerMessage) => void, local: object) {
    this.#post = post;
    this.#local = local;
  }

  async call<Name extends keyof Remote & string>(
    method: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    if (this.#closedBecause) throw new FocusError(this.#closedBecause);
    const id = ++this.#lastId;
    this.#post({ id, method, args });
    const outcome = await new Promise<Outcome>((resolve) => this.#waiting.set(id, resolve));
    return valueOrThrow(outcome) as Awaited<ReturnType<Remote[Name]>>;
  }

  /** A call whose answer does not matter, nor whether the other end is still there. */
  tell<Name extends keyof Remote & string>(method: Name, ...args: Parameters<Remote[Name]>): void {
    this.call(method, ...args).catch(() => {});
  }

  async receive(message: PeerMessage): Promise<void> {
    if ('outcome' in message) {
      this.#waiting.get(message.id)?.(message.outcome);
      this.#waiting.delete(message.id);
      return;
    }
    const outcome = await outcomeOf(() => Reflect.get(this.#local, message.method)(...message.args));
    if (this.#closedBecause) return;
    // A result that cannot be cloned must fail its call, not leave it waiting.
    const sent = await outcomeOf(() => this.#post({ id: message.id, outcome }));
    if ('problem' in sent) this.#post({ id: message.id, outcome: sent });
  }

  /** The other end is gone: every waiting and later call fails with `problem`. */
  close(problem: string): void {
    this.#closedBecause ??= problem;
    for (const resolve of this.#waiting.values()) resolve({ problem });
    this.#waiting.clear();
  }
}
