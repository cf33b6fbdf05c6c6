import './app.css';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../components/button.tsx';
import { ErrorState, Loading, Notice } from '../components/states.tsx';
import { attempt, toast } from '../components/toast-store.ts';
import { Toasts } from '../components/toasts.tsx';
import { AddForums } from '../first-run/add-forums.tsx';
import { AllForums } from '../forums/all-forums.tsx';
import { CopyDrop } from '../forums/copies.tsx';
import { tellOfEnding } from '../forums/endings.ts';
import { ForumScreen } from '../forums/forum-screen.tsx';
import { loadForums } from '../forums/forum-store.ts';
import { SignInScreen } from '../forums/sign-in-screen.tsx';
import { useAppState } from './app-state.ts';
import { call } from './bridge.ts';
import { CrashBoundary } from './crash-boundary.tsx';
import { useStudioEvent } from './hooks.ts';
import { followMenu } from './menu-actions.ts';
import { type Place, useNavigation } from './navigation.ts';
import { SIDE_SCREENS } from './screens.ts';
import { SettingsDialog } from './settings-dialog.tsx';
import { SideBar } from './side-bar.tsx';

function screenOf(place: Place): ReactNode {
  if (place.screen === 'add-forums') return <AddForums />;
  if (place.screen === 'all-forums') return <AllForums />;
  if (place.screen === 'forum') return <ForumScreen forumId={place.forumId} tab={place.tab} />;
  if (place.screen === 'sign-in') return <SignInScreen forumId={place.forumId} />;
  const Screen = SIDE_SCREENS.find(({ id }) => id === place.screen)?.Screen;
  return Screen && <Screen />;
}

function CurrentScreen(): ReactNode {
  const place = useNavigation((state) => state.place);
  if (!place) return <Loading />;
  return <CrashBoundary key={'forumId' in place ? place.forumId : place.screen}>{screenOf(place)}</CrashBoundary>;
}

/** Says that the engine died, until the user has seen it: the restart itself is over in a moment. */
function RestartNotice({ isRestarting }: { isRestarting: boolean }): ReactNode {
  const [isShown, setShown] = useState(false);
  useEffect(() => setShown((wasShown) => wasShown || isRestarting), [isRestarting]);
  if (!isShown) return null;
  const dismiss = (
    <Button size="small" onPress={() => setShown(false)}>
      Dismiss
    </Button>
  );
  return (
    <div className="top-notice">
      <Notice tone="warning" title="The engine stopped unexpectedly." actions={dismiss}>
        {isRestarting ? 'It is starting again…' : 'It has started again, and nothing is lost.'}
      </Notice>
    </div>
  );
}

function MissingProjectNotice({ file, shownName }: { file: string; shownName: string }): ReactNode {
  const [isShown, setShown] = useState(true);
  if (!isShown) return null;
  const actions = (
    <>
      <Button size="small" onPress={() => call('project.open', {})}>
        Find it…
      </Button>
      <Button size="small" onPress={() => setShown(false)}>
        Dismiss
      </Button>
    </>
  );
  return (
    <div className="top-notice">
      <Notice tone="warning" title="Your last project was not found." actions={actions}>
        {file} was moved or deleted, or its drive is not connected. “{shownName}” is open in its place.
      </Notice>
    </div>
  );
}

function ProjectFailure({ problem }: { problem: string }): ReactNode {
  const actions = (
    <>
      <Button onPress={() => call('project.open', {})}>Open another project…</Button>
      <Button onPress={() => call('project.new', {})}>New project…</Button>
    </>
  );
  return (
    <ErrorState
      title="The project is not open"
      problem={problem}
      onRetry={() => call('engine.restart', {})}
      actions={actions}
    />
  );
}

export function App(): ReactNode {
  const app = useAppState((state) => state.app);
  const [isSetting, setSetting] = useState(false);
  useStudioEvent('app.menu', (action) => (action.do === 'settings' ? setSetting(true) : followMenu(action)));
  useStudioEvent('forums.ended', tellOfEnding);
  const isEngineRunning = app?.engine.status === 'running';
  useEffect(() => {
    if (isEngineRunning) void attempt(loadForums());
  }, [isEngineRunning]);
  useStudioEvent('app.problem', ({ problem }) => toast(problem, { tone: 'problem' }));
  useStudioEvent('app.notice', ({ text }) => toast(text, { tone: 'info' }));
  if (!app) return null;
  return (
    <div className="app">
      <SideBar app={app} onSettings={() => setSetting(true)} />
      <main>
        {app.engine.status === 'failed' ? (
          <ProjectFailure problem={app.engine.problem} />
        ) : (
          <>
            <RestartNotice isRestarting={app.engine.status === 'restarting'} />
            {app.missingProject && <MissingProjectNotice file={app.missingProject} shownName={app.projectName} />}
            <CurrentScreen />
          </>
        )}
      </main>
      {isSetting && <SettingsDialog app={app} onClose={() => setSetting(false)} />}
      {isEngineRunning && <CopyDrop />}
      <Toasts />
    </div>
  );
}
