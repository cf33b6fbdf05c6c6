import { ArrowRight, Tags, Undo2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { LabelsOverview } from '../../shared/ipc/labels.ts';
import { PAGE_TYPES } from '../../shared/page.ts';
import { bareHostOf, withoutFragment } from '../../shared/url.ts';
import { call } from '../app/bridge.ts';
import { useAnswer, useStudioEvent } from '../app/hooks.ts';
import { Browser } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';
import { Kbd } from '../components/display.tsx';
import { EmptyState } from '../components/states.tsx';
import { useForums } from '../forums/forum-store.ts';
import { labelPage, openNextPage, openPage, undo, useAnnotate } from './annotate-store.ts';
import { Checklist } from './checklist.tsx';
import { GuessPanel } from './guess-panel.tsx';
import { LabelButtons } from './label-buttons.tsx';
import { LabelList } from './label-list.tsx';
import { TYPES } from './page-types.ts';
import { placesToLook, seedForums } from './seed-forums.ts';

const KEYS = [...PAGE_TYPES.map((type) => TYPES[type].key), 'n', 'N', 'u', 'U'];

/** Follows the browser wherever the user takes it. Returns a number that rises when a page is reloaded. */
function useBrowsing(): number {
  const last = useRef({ shown: '', loaded: '' }).current;
  const [reloads, setReloads] = useState(0);
  useStudioEvent('browser.changed', (state) => {
    const url = withoutFragment(state.url);
    if (url !== last.shown && /^https?:/.test(url)) openPage(url);
    last.shown = url;
  });
  useStudioEvent('browser.loaded', ({ url }) => {
    if (url === last.loaded) setReloads((count) => count + 1);
    last.loaded = url;
  });
  return reloads;
}

function Welcome({ hasForums, onStart }: { hasForums: boolean; onStart(): void }): ReactNode {
  const action = hasForums ? (
    <Button onPress={onStart}>Start labelling</Button>
  ) : (
    <Button onPress={() => call('demo.start', {})}>Try the demo forums</Button>
  );
  return (
    <EmptyState icon={Tags} title="Teach it what a forum’s pages look like" actions={action}>
      The built-in model knows most forums already. To train your own, enter a forum’s address above and label sixteen
      of its pages with the keys 1 to 4. Five forums are enough.
    </EmptyState>
  );
}

export function LabelTab({ overview }: { overview: LabelsOverview }): ReactNode {
  const { url, isFindingNext } = useAnnotate();
  const answer = useAnswer('labels.view', url ? { url } : null, useBrowsing());
  const view = answer.isLoading ? undefined : answer.data;
  const known = useForums().map(({ name, entryUrl, startUrl }) => ({ name, url: entryUrl ?? startUrl }));
  const forums = seedForums(known, overview.labels, url);
  const shownForum = forums.find(({ id }) => url && id === bareHostOf(url));
  const label = overview.labels.find(({ key }) => key === view?.key);

  const next = (): void =>
    openNextPage(async () => placesToLook(seedForums(known, (await call('labels.overview', {})).labels, url), url));
  const onKey = (key: string): void => {
    const type = PAGE_TYPES.find((each) => TYPES[each].key === key);
    if (type) labelPage(type);
    else if (key.toLowerCase() === 'u') undo();
    else next();
  };
  const outlines = view?.records.map((paths) => ({ paths, hue: TYPES[view.guess.type].hue }));

  return (
    <div className="annotate-split grow">
      <Browser
        url={url}
        overlay={{ url: url ?? undefined, outlines, keys: KEYS }}
        onKey={onKey}
        empty={<Welcome hasForums={forums.length > 0} onStart={next} />}
      />
      <aside className="annotate-panel" aria-label="Labelling">
        <div className="annotate-page stack">
          <GuessPanel answer={answer} hasPage={url !== null} />
          <LabelButtons chosen={label?.type} isDisabled={!url || isFindingNext || answer.problem !== undefined} />
          <div className="row">
            <Button
              className="annotate-next"
              variant="primary"
              icon={ArrowRight}
              isPending={isFindingNext}
              isDisabled={forums.length === 0}
              onPress={next}
            >
              Next page to label <Kbd>N</Kbd>
            </Button>
            <Button icon={Undo2} isDisabled={!overview.canUndo} onPress={undo}>
              Undo <Kbd>U</Kbd>
            </Button>
          </div>
        </div>
        <div className="grow scroll">
          <Checklist forums={forums} shown={shownForum} />
          {shownForum && <LabelList forum={shownForum} shownKey={view?.key} />}
        </div>
      </aside>
    </div>
  );
}
