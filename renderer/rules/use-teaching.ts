import { useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { Correction, ShownPage } from '../../shared/ipc/rules.ts';
import type { Picked } from '../../shared/overlay.ts';
import { correct } from './history.ts';
import { isLinkLesson, type Lesson, wordsOf } from './words.ts';

/** A lesson has two halves, a click in the page and what it means, which may come in either order. */
type Asking =
  | { step: 'pointing'; lesson: Lesson | null; problem?: string }
  | { step: 'choosing'; picked: Picked; problem?: string };
export type TeachingState = { step: 'browsing'; outcome?: string; isUnchanged?: boolean } | Asking | { step: 'saving' };

export interface Teaching {
  state: TeachingState;
  /** Makes the next click in the page a pick: for this lesson, or to be asked about. */
  point(lesson?: Lesson): void;
  pick(picked: Picked): void;
  choose(lesson: Lesson): void;
  stop(): void;
}

function correctionOf(page: ShownPage, { linkUrl, path }: Picked, as: Lesson): Correction {
  if (typeof as !== 'string') return { kind: 'custom', page, path, name: as.custom };
  return isLinkLesson(as) ? { kind: 'link', page, linkUrl: linkUrl ?? '', as } : { kind: 'field', page, path, as };
}

export function useTeaching(forumId: number, visit: number, wantsLink: boolean): Teaching {
  const [state, setState] = useState<TeachingState>({ step: 'browsing' });

  async function teach(picked: Picked, lesson: Lesson, from: Asking): Promise<void> {
    setState({ step: 'saving' });
    try {
      const isChanged = await correct(forumId, correctionOf({ url: picked.pageUrl, visit }, picked, lesson));
      const outcome = isChanged ? wordsOf(lesson).outcome : 'That taught nothing: this page is read as it was before.';
      setState({ step: 'browsing', outcome, isUnchanged: !isChanged });
    } catch (error) {
      setState({ ...from, problem: messageOf(error) });
    }
  }

  return {
    state,
    point: (lesson) => setState({ step: 'pointing', lesson: lesson ?? null }),
    pick(picked) {
      if (state.step !== 'pointing' && state.step !== 'choosing') return;
      const lesson = state.step === 'pointing' ? state.lesson : null;
      if (wantsLink && !picked.linkUrl) {
        setState({ step: 'pointing', lesson, problem: 'That link leads to no web page. Click another.' });
      } else if (lesson) void teach(picked, lesson, state);
      else setState({ step: 'choosing', picked });
    },
    choose(lesson) {
      if (state.step === 'choosing') void teach(state.picked, lesson, state);
    },
    stop: () => setState({ step: 'browsing' }),
  };
}
