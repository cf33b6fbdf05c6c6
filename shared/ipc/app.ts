import * as z from 'zod';
import { command, inMain, noArgs, returns, webUrl } from './channel.ts';

export const PROJECT_EXTENSION = '.focus';
export const isProjectFile = (file: string): boolean => file.toLowerCase().endsWith(PROJECT_EXTENSION);

export type EngineState = { status: 'starting' | 'running' | 'restarting' } | { status: 'failed'; problem: string };

export const settingsSchema = z.object({
  /** An e-mail address or a web page, sent in the user agent so that a site's owner can reach the user. */
  contact: z.string().trim().max(200).default(''),
});
export type Settings = z.output<typeof settingsSchema>;

export interface AppState {
  projectFile: string;
  projectName: string;
  recentProjects: string[];
  /** The last project, if it was gone at the start and this one opened in its place. */
  missingProject: string | null;
  engine: EngineState;
  settings: Settings;
  userAgent: string;
}

/** What a native menu item asks of the window. */
export type MenuAction =
  { do: 'add-forum' | 'try-demo' | 'settings' | 'next-forum' | 'previous-forum' } | { do: 'show'; place: string };

const fileDialog = z.object({
  title: z.string(),
  filters: z.array(z.object({ name: z.string(), extensions: z.array(z.string()) })).default([]),
});

/** An argument named `file` or `files`, on any channel, holds paths that the user chose in a dialog, dropped or opened before. */
export const appChannels = {
  'app.state': inMain(noArgs, returns<AppState>()),
  'app.saveSettings': inMain(settingsSchema, returns()),
  'app.openInSystemBrowser': inMain(z.object({ url: webUrl }), returns()),
  'app.copyText': inMain(z.object({ text: z.string() }), returns()),
  'project.new': inMain(noArgs, returns()),
  'project.open': inMain(z.object({ file: z.string().optional() }), returns()),
  'files.chooseToOpen': inMain(fileDialog, returns<string | null>()),
  'files.chooseToSave': inMain(fileDialog.extend({ name: z.string() }), returns<string | null>()),
  'files.chooseCopy': inMain(z.object({ isFolder: z.boolean(), title: z.string().optional() }), returns<string[]>()),
  'files.showInFolder': inMain(z.object({ file: z.string() }), returns()),
  'engine.restart': inMain(noArgs, returns()),
  'engine.cancelTask': command(z.object({ channel: z.string() }), returns()),
};

export interface AppEvents {
  'app.changed': AppState;
  'app.menu': MenuAction;
  /** A failure of something that the window did not ask for. */
  'app.problem': { problem: string };
  /** Something that is no failure, such as why the work is slower than the user would expect. */
  'app.notice': { text: string };
}
