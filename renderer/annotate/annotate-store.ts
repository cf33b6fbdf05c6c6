import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import { countOf } from '../../shared/format.ts';
import type { TrainingReport } from '../../shared/labels.ts';
import type { PageType } from '../../shared/page.ts';
import { call } from '../app/bridge.ts';
import { inTurn } from '../app/in-turn.ts';
import { attempt, toast } from '../components/toast-store.ts';

export type Training =
  | { status: 'none' | 'running' }
  | { status: 'failed'; problem: string }
  | { status: 'done'; report: TrainingReport; labelsRevision: number; isAdopted: boolean };

interface AnnotateState {
  tab: 'label' | 'train';
  /** The page that the keys label. */
  url: string | null;
  isFindingNext: boolean;
  /** Each rises with every change. */
  labelsRevision: number;
  modelRevision: number;
  withBuiltIn: boolean;
  training: Training;
}

/** Outlives the screen, so that the user comes back to the same page and the same figures. */
export const useAnnotate = create<AnnotateState>(() => ({
  tab: 'label',
  url: null,
  isFindingNext: false,
  labelsRevision: 0,
  modelRevision: 0,
  withBuiltIn: false,
  training: { status: 'none' },
}));
const { getState, setState } = useAnnotate;

const LABEL_FILES = [{ name: 'Label files', extensions: ['json'] }];

function changeLabels(change: () => Promise<unknown>): void {
  inTurn(async () => {
    await change();
    setState(({ labelsRevision }) => ({ labelsRevision: labelsRevision + 1 }));
  });
}

export const openPage = (url: string): void => setState({ url, tab: 'label' });

export function labelPage(type: PageType): void {
  const { url, isFindingNext } = getState();
  if (url && !isFindingNext) changeLabels(() => call('labels.set', { url, type }));
}

export const deleteLabel = (key: string): void => changeLabels(() => call('labels.delete', { key }));

export const undo = (): void =>
  changeLabels(async () => {
    const url = await call('labels.undo', {});
    if (url) openPage(url);
  });

/** `choose` is asked once the labels before it are saved, and gives a page of each forum to look in, in order. */
export function openNextPage(choose: () => Promise<string[]>): void {
  if (getState().isFindingNext) return;
  setState({ isFindingNext: true });
  const find = async (): Promise<void> => {
    for (const place of await choose()) {
      // A forum that is down says so, and does not hold up the others.
      const url = await attempt(call('labels.next', { url: place }));
      if (url) return setState({ url });
    }
    toast('No more pages to offer. Browse to one yourself, or enter another forum’s address.');
  };
  inTurn(() => find().finally(() => setState({ isFindingNext: false })));
}

export async function importLabels(): Promise<void> {
  const file = await call('files.chooseToOpen', { title: 'Import labels', filters: LABEL_FILES });
  if (!file) return;
  changeLabels(async () => toast(`Imported ${countOf(await call('labels.import', { file }), 'label')}.`));
}

export async function exportLabels(): Promise<void> {
  const file = await call('files.chooseToSave', { title: 'Export labels', name: 'labels.json', filters: LABEL_FILES });
  if (file) toast(`Exported ${countOf(await call('labels.export', { file }), 'label')}.`);
}

export async function train(): Promise<void> {
  const { withBuiltIn, labelsRevision } = getState();
  setState({ tab: 'train', training: { status: 'running' } });
  try {
    const report = await call('model.train', { withBuiltIn });
    setState({ training: { status: 'done', report, labelsRevision, isAdopted: false } });
  } catch (error) {
    setState({ training: { status: 'failed', problem: messageOf(error) } });
  }
}

/** Null goes back to the built-in model, after which the last comparison no longer holds. */
export async function adopt(training: (Training & { status: 'done' }) | null): Promise<void> {
  await call('model.adopt', { trained: training?.report.trained ?? null });
  setState(({ modelRevision }) => ({
    modelRevision: modelRevision + 1,
    training: training ? { ...training, isAdopted: true } : { status: 'none' },
  }));
}
