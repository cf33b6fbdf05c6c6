import type { DateSettings } from '../../../../shared/template.ts';
import type { Page } from '../parse.ts';

/** What the forum's own list says of a thread. These are free labels, by which a reading of the thread is graded. */
export interface ListedThread {
  title: string;
  /** The title of the board that lists it. */
  board: string | null;
  /** The row's short texts, in which its starter and its last poster may be named. */
  names: string[];
  /** One of these may count its replies or its posts. */
  numbers: number[];
  /** The row's latest time, in milliseconds: that of the last post, or on some sites of the first. */
  time: number | null;
  /** For a time such as "2 years ago", when the row said so. */
  timeCountedFrom?: number;
}

/** A page of a thread, from which a template is learned. */
export interface ThreadSample {
  page: Page;
  servedAt: number;
  /** Set if it writes its dates otherwise than the recipe says. */
  dates?: DateSettings | undefined;
  listed?: ListedThread;
  /** Whether it shows the start and the end of its thread. False where that is unknown. */
  isFirst?: boolean;
  isLast?: boolean;
}
