import * as z from 'zod';
import { type Label, type TrainingReport, trainedSchema } from '../labels.ts';
import type { Guess } from '../model.ts';
import { PAGE_TYPES } from '../page.ts';
import { command, noArgs, returns, task, webUrl } from './channel.ts';

/** What the engine makes of a page, from the HTML that the crawler gets. */
export interface PageView {
  /** The key that its label has, or would have. */
  key: string;
  guess: Guess;
  /** The records of the page's main list, each as the paths of its elements. */
  records: string[][];
  /** Set when the crawler gets something else than the browser shows. */
  warning: string | null;
}

export interface LabelsOverview {
  labels: Label[];
  canUndo: boolean;
  /** Null while the built-in model is in use. */
  adopted: { adoptedAt: string; labels: number; withBuiltIn: boolean } | null;
}

const page = z.object({ url: webUrl });
const labelFile = z.object({ file: z.string() });

export const labelsChannels = {
  'labels.overview': command(noArgs, returns<LabelsOverview>()),
  'labels.view': command(page, returns<PageView>()),
  'labels.set': command(page.extend({ type: z.enum(PAGE_TYPES) }), returns()),
  'labels.delete': command(z.object({ key: z.string() }), returns()),
  /** Returns the URL of the page whose label it put back. */
  'labels.undo': command(noArgs, returns<string | null>()),
  /** The next page to label in the forum of `url`; null if none is found. */
  'labels.next': command(page, returns<string | null>()),
  /** Both return how many labels the file holds. */
  'labels.import': command(labelFile, returns<number>()),
  'labels.export': task(labelFile, returns<number>()),
  'model.train': task(z.object({ withBuiltIn: z.boolean() }), returns<TrainingReport>()),
  /** Null goes back to the built-in model. */
  'model.adopt': command(z.object({ trained: trainedSchema.nullable() }), returns()),
};
