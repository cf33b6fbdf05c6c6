import './first-run.css';
import { Circle, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../shared/format.ts';
import type { ForumStatus, Learning } from '../../shared/ipc/forums.ts';
import { LEARN_STEP_TITLES, LEARN_STEPS } from '../../shared/learning.ts';
import { call } from '../app/bridge.ts';
import { shortUrl } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import { Spinner } from '../components/states.tsx';
import { discard } from '../forums/forum-store.ts';

const RECENT_PAGES = 5;

export function LearningSteps({ forum, learning }: { forum: ForumStatus; learning: Learning }): ReactNode {
  const current = LEARN_STEPS.indexOf(learning.step);
  return (
    <div className="first-run scroll">
      <div className="first-run-column">
        <h2 className="breakable">Learning {forum.name}</h2>
        <p className="first-run-lead muted">
          A few dozen pages show how the forum is laid out. They are read at a polite pace, and kept for the crawl.
        </p>
        <ol className="learning-steps plain-list" aria-label="Steps">
          {LEARN_STEPS.map((step, index) => {
            const pages = learning.pages.filter((page) => page.step === step).length;
            return (
              <li
                key={step}
                className={`row ${index > current ? 'muted' : ''}`}
                aria-current={index === current ? 'step' : undefined}
              >
                {index < current ? <CircleCheck data-hue="green" /> : index === current ? <Spinner /> : <Circle />}
                <span className="grow">{LEARN_STEP_TITLES[step]}</span>
                {pages > 0 && <span className="small muted numeric">{countOf(pages, 'page')}</span>}
              </li>
            );
          })}
        </ol>
        <ul className="learning-pages plain-list mono muted" aria-label="Pages being read">
          {[...learning.pages.entries()]
            .slice(-RECENT_PAGES)
            .reverse()
            .map(([number, { url }]) => (
              <li key={number} className="truncate">
                {shortUrl(url)}
              </li>
            ))}
        </ul>
        <Button onPress={() => (forum.entryUrl ? call('forums.pause', { forumId: forum.id }) : discard(forum.id))}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
