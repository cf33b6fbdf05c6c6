import type { ArgsOf, ChannelName, EventName, Events, ResultOf } from '../../shared/ipc/contract.ts';
import { valueOrThrow } from '../../shared/ipc/peer.ts';

/** Rejects with a `FocusError` whose message can be shown as it is. */
export async function call<Name extends ChannelName>(channel: Name, args: ArgsOf<Name>): Promise<ResultOf<Name>> {
  return valueOrThrow(await window.studio.call(channel, args)) as ResultOf<Name>;
}

const target = new EventTarget();

window.studio.onEvents((events) => {
  for (const { name, payload } of events) target.dispatchEvent(new CustomEvent(name, { detail: payload }));
});

/** Returns the function that stops listening. */
export function listen<Name extends EventName>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const handle = (event: Event): void => listener((event as CustomEvent).detail);
  target.addEventListener(name, handle);
  return () => target.removeEventListener(name, handle);
}
