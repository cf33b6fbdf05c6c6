import { type BrowserWindow, type Rectangle, type Session, type WebContents, WebContentsView } from 'electron';
import { type browserChannels, NO_PAGE } from '../../shared/ipc/browser.ts';
import type { Handlers } from '../../shared/ipc/channel.ts';
import type { Emit } from '../../shared/ipc/contract.ts';
import { KEY_WIRE, LINKS_WIRE, OVERLAY_WIRE, PASSWORD_WIRE, PICKED_WIRE } from '../../shared/ipc/wires.ts';
import { overlaySchema, pickedSchema, seenLinksSchema, type WholeOverlay } from '../../shared/overlay.ts';
import { parseTypedUrl } from '../engine/api/basics.ts';
import { type BrowserGuard, isPageMade, isWebUrl } from '../engine/api/browser-guard.ts';
import { builtFile } from './built-files.ts';
import { saveSession } from './session-cookies.ts';

/** Chromium's code for a load that another one replaced. */
const ERR_ABORTED = -3;
const PICTURE_QUALITY = 80;

const LOAD_PROBLEMS: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, 'There is no site of that name. Check the spelling.'],
  [/INTERNET_DISCONNECTED/, 'This computer is offline.'],
  [/CONNECTION_REFUSED/, 'The site refused the connection.'],
  [/TIMED_OUT/, 'The site took too long to answer.'],
  [/CERT_|SSL_/, 'The site’s certificate cannot be trusted.'],
  [/BLOCKED_BY_CLIENT/, 'It lies on this computer or its local network. To open it, type its address.'],
  [/UNSAFE_REDIRECT/, 'Only http and https pages open here.'],
];

const loadProblem = (code: string): string =>
  LOAD_PROBLEMS.find(([pattern]) => pattern.test(code))?.[1] ?? `The page could not be loaded (${code}).`;

function restrain(page: WebContents): void {
  const keepToTheWeb = (event: { url: string; isMainFrame: boolean; preventDefault(): void }): void => {
    const isOwnFrame = !event.isMainFrame && isPageMade(event.url);
    if (!isWebUrl(event.url) && !isOwnFrame) event.preventDefault();
  };
  page.on('will-frame-navigate', keepToTheWeb);
  page.on('will-redirect', keepToTheWeb);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  // A page may not hold the user on it, nor learn the machine's local addresses.
  page.on('will-prevent-unload', (event) => event.preventDefault());
  page.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  page.on('select-bluetooth-device', (event, _devices, choose) => {
    event.preventDefault();
    choose('');
  });
}

/** A real browser inside the window, for pages that nobody has vetted. It exists only while a screen shows it. */
export class EmbeddedBrowser {
  readonly #window: BrowserWindow;
  readonly #session: Session;
  readonly #guard: BrowserGuard;
  readonly #emit: Emit;
  #view: WebContentsView | undefined;
  /** The page shown, or the first that was asked for until one has arrived. */
  #lastUrl = '';
  #bounds: Rectangle | null = null;
  #overlay: WholeOverlay = overlaySchema.parse({});
  #failure: { url: string; problem: string } | null = null;
  #givePassword: ((name?: string, password?: string) => void) | undefined;

  constructor(window: BrowserWindow, session: Session, guard: BrowserGuard, emit: Emit) {
    this.#window = window;
    this.#session = session;
    this.#guard = guard;
    this.#emit = emit;
    window.on('close', () => this.#close());
    window.webContents.on('did-start-navigation', () => this.#close());
  }

  readonly handlers: Handlers<typeof browserChannels, 'main', void> = {
    'browser.place': ({ bounds }) => {
      this.#bounds = bounds;
      this.#layOut();
    },
    'browser.open': ({ address }) => {
      const url = parseTypedUrl(address);
      this.#guard.allow(url);
      this.#load(url);
    },
    'browser.go': ({ to }) => {
      const page = this.#view?.webContents;
      if (to === 'back') page?.navigationHistory.goBack();
      else if (to === 'forward') page?.navigationHistory.goForward();
      else if (to === 'stop') page?.stop();
      else if (this.#failure) this.#load(this.#failure.url);
      else page?.reload();
    },
    'browser.close': () => this.#close(),
    'browser.overlay': (overlay) => {
      this.#overlay = overlay;
      this.#view?.webContents.send(OVERLAY_WIRE, overlay);
    },
    'browser.givePassword': ({ login }) => {
      if (login) this.#givePassword?.(login.name, login.password);
      else this.#givePassword?.();
      this.#givePassword = undefined;
    },
    'browser.saveSession': () => saveSession(this.#session),
    'browser.forgetSite': ({ url }) => this.#session.clearData({ origins: [new URL(url).origin] }),
    'browser.picture': async () => {
      const image = await this.#view?.webContents.capturePage().catch(() => null);
      return image && !image.isEmpty()
        ? `data:image/jpeg;base64,${image.toJPEG(PICTURE_QUALITY).toString('base64')}`
        : null;
    },
  };

  /** The page is outside the window's tab order, so the keyboard needs its own way in and out. */
  switchFocus(): void {
    const page = this.#bounds ? this.#view?.webContents : undefined;
    (page && !page.isFocused() ? page : this.#window.webContents).focus();
  }

  #load(url: string): void {
    if (!this.#view) this.#lastUrl = url;
    this.#view ??= this.#createView();
    this.#layOut();
    // A failure arrives as `did-fail-load`.
    this.#view.webContents.loadURL(url).catch(() => {});
  }

  #close(): void {
    const view = this.#view;
    this.#view = undefined;
    this.#bounds = null;
    this.#failure = null;
    this.#overlay = overlaySchema.parse({});
    if (!view) return;
    if (view.webContents.isFocused()) this.#window.webContents.focus();
    this.#window.contentView.removeChildView(view);
    view.webContents.close();
  }

  #layOut(): void {
    const bounds = this.#failure ? null : this.#bounds;
    if (!bounds && this.#view?.webContents.isFocused()) this.#window.webContents.focus();
    this.#view?.setVisible(bounds !== null);
    if (!bounds) return;
    const scale = (length: number): number => Math.round(length * this.#window.webContents.getZoomFactor());
    const { x, y, width, height } = bounds;
    this.#view?.setBounds({ x: scale(x), y: scale(y), width: scale(width), height: scale(height) });
  }

  #createView(): WebContentsView {
    const view = new WebContentsView({
      webPreferences: {
        session: this.#session,
        preload: builtFile('overlay.cjs'),
        sandbox: true,
        contextIsolation: true,
        disableDialogs: true,
        spellcheck: false,
        autoplayPolicy: 'document-user-activation-required',
      },
    });
    view.setBackgroundColor('#ffffff');
    restrain(view.webContents);
    this.#watch(view.webContents);
    this.#listenToOverlay(view.webContents);
    view.webContents.once('destroyed', () => this.#dropIfShown(view));
    this.#window.contentView.addChildView(view);
    return view;
  }

  /** A page's script may close it, which leaves a view with no contents. */
  #dropIfShown(view: WebContentsView): void {
    if (view !== this.#view || this.#window.isDestroyed()) return;
    this.#view = undefined;
    this.#window.contentView.removeChildView(view);
    this.#failure = { url: this.#lastUrl, problem: 'The page closed itself.' };
    this.#emit('browser.changed', { ...NO_PAGE, ...this.#failure });
  }

  #watch(page: WebContents): void {
    const report = (): void => {
      if (page !== this.#view?.webContents) return;
      this.#layOut();
      this.#lastUrl = page.getURL() || this.#lastUrl;
      this.#emit('browser.changed', {
        url: this.#failure?.url ?? this.#lastUrl,
        isLoading: page.isLoading(),
        canGoBack: page.navigationHistory.canGoBack(),
        canGoForward: page.navigationHistory.canGoForward(),
        problem: this.#failure?.problem ?? null,
      });
    };
    const fail = (url: string, problem: string): void => {
      this.#failure = { url, problem };
      report();
    };
    page.on('did-start-loading', report);
    page.on('did-stop-loading', report);
    page.on('did-navigate-in-page', report);
    page.on('did-navigate', () => {
      this.#failure = null;
      report();
    });
    page.on('dom-ready', () => {
      if (this.#failure || page !== this.#view?.webContents) return;
      page.send(OVERLAY_WIRE, this.#overlay);
      this.#emit('browser.loaded', { url: page.getURL() });
    });
    page.on('did-fail-load', (_event, code, description, url, isMainFrame) => {
      if (isMainFrame && code !== ERR_ABORTED) fail(url, loadProblem(description));
    });
    page.on('login', (event, details, { isProxy, scheme }, answer) => {
      const { url, isRequestForNavigation } = details as typeof details & { isRequestForNavigation?: boolean };
      // A picture from another site must not be able to ask.
      if (isProxy || scheme !== 'basic' || !isRequestForNavigation) return;
      event.preventDefault();
      this.#givePassword = answer;
      this.#emit('browser.asksPassword', { url });
    });
    page.on('render-process-gone', () => fail(page.getURL(), 'The page crashed.'));
  }

  /** The page's process is not trusted either: it is heard only on what the window asked for. */
  #listenToOverlay(page: WebContents): void {
    page.ipc.on(PICKED_WIRE, (_event, message) => {
      const picked = pickedSchema.safeParse(message).data;
      if (picked && this.#overlay.pick) this.#emit('browser.picked', picked);
    });
    page.ipc.on(LINKS_WIRE, (_event, message) => {
      const links = seenLinksSchema.safeParse(message).data;
      if (links && page === this.#view?.webContents) this.#emit('browser.links', { url: page.getURL(), links });
    });
    page.ipc.on(PASSWORD_WIRE, (_event, isTyped) => {
      this.#emit('browser.password', { url: page.getURL(), state: isTyped === true ? 'typed' : 'absent' });
    });
    page.ipc.on(KEY_WIRE, (_event, key) => {
      if (this.#overlay.keys.includes(key)) this.#emit('browser.key', { key });
    });
  }
}
