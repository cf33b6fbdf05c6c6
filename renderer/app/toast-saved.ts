import { toast } from '../components/toast-store.ts';
import { call } from './bridge.ts';

/** Says that `file` was written, and leads to it. With `notes` on what it holds, it stays until it is dismissed. */
export function toastSaved(file: string, text: string, notes: string[] = []): void {
  toast([text, ...notes].join(' '), {
    action: { label: 'Show in folder', run: () => call('files.showInFolder', { file }) },
    stays: notes.length > 0,
  });
}
