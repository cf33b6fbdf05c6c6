import { MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortUrl } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import { Kbd } from '../components/display.tsx';
import { Spinner, ToneIcon } from '../components/states.tsx';
import type { Teaching } from './use-teaching.ts';
import { FIELD_WORDS, type Lesson, LINK_WORDS, wordsOf } from './words.ts';

export const TEACH_KEY = 't';

/** What can be said of a click, in the order of the number keys. */
export const lessonsFor = (wantsLink: boolean): Lesson[] =>
  Object.keys(wantsLink ? LINK_WORDS : FIELD_WORDS) as Lesson[];

interface TeachBarProps {
  teaching: Teaching;
  wantsLink: boolean;
  /** What the page shows, while nothing is being taught. */
  summary: string;
  isDisabled: boolean;
}

function Prompt({ teaching: { state }, wantsLink, summary }: TeachBarProps): ReactNode {
  if (state.step === 'saving') {
    return (
      <>
        <Spinner /> Working out what such parts of the page have in common…
      </>
    );
  }
  if (state.step === 'browsing') {
    if (!state.outcome) return <span className="muted">{summary}</span>;
    return (
      <>
        <ToneIcon tone={state.isUnchanged ? 'info' : 'success'} /> {state.outcome}
      </>
    );
  }
  if (state.step === 'pointing') {
    const anything = wantsLink ? 'a link that is marked wrongly, or not at all' : 'an author, a date or a post’s text';
    return <strong>Click {state.lesson ? wordsOf(state.lesson).target : anything}.</strong>;
  }
  const { text, linkUrl } = state.picked;
  const name = text || (wantsLink && linkUrl ? shortUrl(linkUrl) : 'this');
  return (
    <strong className="rules-question">
      {wantsLink ? 'Links like “' : 'Parts like “'}
      <bdi className="truncate">{name}</bdi>” are…
    </strong>
  );
}

/** Under the page, so that the page stays still when the bar grows. */
export function TeachBar(props: TeachBarProps): ReactNode {
  const { teaching, wantsLink, isDisabled } = props;
  const { state } = teaching;
  const isTeaching = state.step !== 'browsing';
  return (
    <section className="rules-teach" aria-label="Teach" data-active={isTeaching || undefined}>
      <div className="row">
        <p className="row grow" role="status">
          <Prompt {...props} />
        </p>
        <Button
          icon={isTeaching ? undefined : MousePointerClick}
          isDisabled={isTeaching ? state.step === 'saving' : isDisabled}
          onPress={() => (isTeaching ? teaching.stop() : teaching.point())}
        >
          {isTeaching ? 'Cancel' : 'Teach by clicking'} <Kbd>{isTeaching ? 'Esc' : TEACH_KEY.toUpperCase()}</Kbd>
        </Button>
      </div>
      {state.step === 'choosing' && (
        <div className="rules-choices row">
          {lessonsFor(wantsLink).map((lesson, at) => {
            const { choice, hue } = wordsOf(lesson);
            return (
              <span key={choice} data-hue={hue}>
                <Button size="small" onPress={() => teaching.choose(lesson)}>
                  <Kbd>{String(at + 1)}</Kbd> {choice}
                </Button>
              </span>
            );
          })}
        </div>
      )}
      {'problem' in state && (
        <p className="field-problem breakable" role="alert">
          {state.problem}
        </p>
      )}
    </section>
  );
}
