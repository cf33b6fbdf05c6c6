import { create } from 'zustand';
import type { AppState } from '../../shared/ipc/app.ts';
import { call, listen } from './bridge.ts';

/** The main process's view of the project and the engine; undefined for the first moment only. */
export const useAppState = create<{ app?: AppState }>(() => ({}));

listen('app.changed', (app) => useAppState.setState({ app }));
void call('app.state', {}).then((app) => useAppState.setState({ app }));
