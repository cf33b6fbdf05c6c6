import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';

export interface Toast {
  id: number;
  text: string;
  tone?: 'success' | 'info' | 'problem';
  action?: { label: string; run(): unknown };
}

/** Long enough to read a sentence and reach its button. A problem stays until it is dismissed. */
const SHOWN_MS = 6000;
const MAX_SHOWN = 3;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let lastId = 0;

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));
}

export function toast(text: string, options: Pick<Toast, 'tone' | 'action'> & { stays?: boolean } = {}): void {
  const id = ++lastId;
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.text !== text), { id, text, ...options }].slice(-MAX_SHOWN),
  }));
  if (options.tone !== 'problem' && !options.stays) setTimeout(() => dismissToast(id), SHOWN_MS);
}

/** Waits for `work`. If it fails, says why in a toast and gives undefined. */
export async function attempt<Result>(work: Promise<Result> | Result): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(messageOf(error), { tone: 'problem' });
    return undefined;
  }
}
