import { attempt } from '../components/toast-store.ts';

let lastStep: Promise<unknown> = Promise.resolve();

/** Keys can come faster than their answers, so each step waits for the one before. A failure becomes a toast. */
export function inTurn(step: () => unknown): void {
  lastStep = lastStep.then(() => attempt(step()));
}
