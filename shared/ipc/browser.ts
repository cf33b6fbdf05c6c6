import * as z from 'zod';
import { overlaySchema, type Picked, type SeenLink } from '../overlay.ts';
import { inMain, noArgs, returns, webUrl } from './channel.ts';

export interface BrowserState {
  url: string;

  isLoading: boolean;
  canGoBack: boolean;
  canGoForward: boolean;
  /** Why the page could not be shown. */
  problem: string | null;
}

export const NO_PAGE: BrowserState = {
  url: '',
  isLoading: false,
  canGoBack: false,
  canGoForward: false,
  problem: null,
};

const bounds = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const browserChannels = {
  /** Null hides the view. */
  'browser.place': inMain(z.object({ bounds: bounds.nullable() }), returns()),
  'browser.open': inMain(z.object({ address: z.string() }), returns()),
  'browser.go': inMain(z.object({ to: z.enum(['back', 'forward', 'reload', 'stop']) }), returns()),
  /** Leaves the page, and forgets the history. */
  'browser.close': inMain(noArgs, returns()),
  'browser.overlay': inMain(overlaySchema, returns()),
  /** Answers `browser.asksPassword`; null declines. */
  'browser.givePassword': inMain(
    z.object({ login: z.object({ name: z.string(), password: z.string() }).nullable() }),
    returns(),
  ),
  /** Writes the session to disk now, so that not even a crash loses a sign-in. */
  'browser.saveSession': inMain(noArgs, returns()),
  /** Drops the site's cookies and storage. */
  'browser.forgetSite': inMain(z.object({ url: webUrl }), returns()),
  /** A picture of the page as a data URL, to stand in for it under a dialog. */
  'browser.picture': inMain(noArgs, returns<string | null>()),
};

export interface BrowserEvents {
  'browser.changed': BrowserState;
  /** The page's document is ready: once for each visit. */
  'browser.loaded': { url: string };
  /** The links as the live page spells them, session ids and all: once it is parsed, and whenever they change. */
  'browser.links': { url: string; links: SeenLink[] };
  /** The user has typed into a password field, or the page shows none. The password itself never leaves the page. */
  'browser.password': { url: string; state: 'typed' | 'absent' };
  /** The site wants a name and password by HTTP Basic, and the page waits for them. */
  'browser.asksPassword': { url: string };
  'browser.picked': Picked;
  'browser.key': { key: string };
}
