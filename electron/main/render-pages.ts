import { BrowserWindow, type Session, session } from 'electron';
import type { HiddenPagesApi, PageAgent, PageLoaderApi, PageStart } from '../../shared/ipc/render.ts';
import { watchActivity } from './render-activity.ts';
import { createAgent } from './render-agent.ts';
import { createListKeeper } from './render-lists.ts';
import { svgToPng } from './svg-to-png.ts';

const AGENT = '__focusAgent';
const AGENT_SCRIPT = `<script>Object.defineProperty(window, '${AGENT}', { value: (${createAgent})((${watchActivity})(), (${createListKeeper})()) });
document.currentScript.remove();</script>`;

/** A question may arrive before the parser has reached the agent. */
const askingScript = (question: keyof PageAgent): string => `(async () => {
  while (!window.${AGENT}) await new Promise((resolve) => setTimeout(resolve, 10));
  return ${AGENT}.${question}();
})()`;

/** Scripts and data, and nothing else: no form, frame, socket, picture, font or sound. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src http: https: blob: data: 'unsafe-inline' 'unsafe-eval'",
  "style-src http: https: 'unsafe-inline'",
  'connect-src http: https: blob: data:',
  'worker-src blob:',
  "form-action 'none'",
].join('; ');

/** Nothing can listen on port 0, so whatever the browser would connect to by itself goes nowhere. */
const NO_NETWORK = { proxyRules: 'http://127.0.0.1:0', proxyBypassRules: '<-loopback>' };
/** A window is kept this long for the next page, since starting one costs more than loading a page. */
const IDLE_WINDOW_MS = 30_000;

/** Before the page's own scripts, but after the doctype, which decides how the page is parsed. */
const withAgent = (html: string): string =>
  html.replace(/^(?:(?:\s|<!--(?:(?!-->).)*-->|<\?xml[^>]*>)*<!doctype[^>]*>)?/is, (doctype) => doctype + AGENT_SCRIPT);

type Load = PageLoaderApi['loadForPage'];

/** A sandboxed window that is never shown, with a session of its own in memory, by which its requests are known. */
class HiddenPage {
  static #count = 0;
  readonly #session: Session = session.fromPartition(`hidden-page-${++HiddenPage.#count}`, { cache: false });
  readonly #ready: Promise<void> = this.#session.setProxy(NO_NETWORK);
  #window: BrowserWindow | undefined;
  #shown: { id: number; html: string | null; load: Load } | undefined;
  #openQuestions = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor() {
    this.#session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    this.#session.setPermissionCheckHandler(() => false);
    this.#session.setSpellCheckerEnabled(false);
    this.#session.on('will-download', (event) => event.preventDefault());
    for (const scheme of ['http', 'https']) this.#session.protocol.handle(scheme, (request) => this.#answer(request));
  }

  async open(id: number, { url, html, userAgent }: PageStart, load: Load): Promise<void> {
    clearTimeout(this.#idleTimer);
    await this.#ready;
    this.#window ??= this.#createWindow();
    this.#shown = { id, html, load };
    const contents = this.#window.webContents;
    contents.setUserAgent(userAgent);
    // The rest of the loading may take long at the host's pace, and the engine watches it.
    await new Promise((resolve) => {
      contents.once('did-navigate', resolve);
      contents.loadURL(url).then(resolve, resolve);
    });
  }

  /** Null if the page is gone. */
  async ask(question: keyof PageAgent): Promise<unknown> {
    this.#openQuestions++;
    try {
      return (await this.#window?.webContents.mainFrame.executeJavaScript(askingScript(question))) ?? null;
    } catch {
      return null;
    } finally {
      this.#openQuestions = Math.max(0, this.#openQuestions - 1);
    }
  }

  /** Stops the page's scripts, so that none of its requests is taken for the next page's. */
  async clear(): Promise<void> {
    this.#shown = undefined;
    if (this.#openQuestions > 0) return this.destroy();
    const stuck = Promise.withResolvers<void>();
    this.#idleTimer = setTimeout(() => stuck.resolve(this.destroy()), IDLE_WINDOW_MS);
    await Promise.race([this.#window?.loadURL('about:blank').catch(() => this.destroy()), stuck.promise]);
  }

  destroy(): void {
    clearTimeout(this.#idleTimer);
    if (this.#window?.isDestroyed() === false) this.#window.destroy();
    this.#window = undefined;
    this.#openQuestions = 0;
  }

  #createWindow(): BrowserWindow {
    const window = new BrowserWindow({
      show: false,
      width: 1280,
      height: 900,
      webPreferences: {
        session: this.#session,
        sandbox: true,
        contextIsolation: true,
        offscreen: true,
        backgroundThrottling: false,
        disableDialogs: true,
        webgl: false,
        spellcheck: false,
      },
    });
    const contents = window.webContents;
    contents.setAudioMuted(true);
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-prevent-unload', (event) => event.preventDefault());
    return window;
  }

  async #answer(request: Request): Promise<Response> {
    const shown = this.#shown;
    if (!shown) return Response.error();
    if (shown.html !== null) {
      const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': CONTENT_POLICY };
      const document = new Response(withAgent(shown.html), { headers });
      shown.html = null;
      return document;
    }
    // Apps wait for their style sheets, so these must seem to load.
    if (request.headers.get('accept')?.startsWith('text/css')) {
      return new Response('', { headers: { 'content-type': 'text/css' } });
    }
    const { url, method } = request;
    const asked = { url, method, headers: Object.fromEntries(request.headers), body: await request.text() };
    const answer = await shown.load(shown.id, asked).catch(() => null);
    if (!answer) return Response.error();
    return new Response(answer.base64Body ? Buffer.from(answer.base64Body, 'base64') : null, answer);
  }
}

/** The hidden pages in which the engine runs sites' scripts. `load` takes their requests to its fetcher. */
export function hiddenPages(load: Load): HiddenPagesApi & { destroy(): void } {
  const open = new Map<number, HiddenPage>();
  const spare: HiddenPage[] = [];
  return {
    openPage(id, start) {
      const page = spare.pop() ?? new HiddenPage();
      open.set(id, page);
      return page.open(id, start, load);
    },
    askPage: async (id, question) => (await open.get(id)?.ask(question)) ?? null,
    async closePage(id) {
      const page = open.get(id);
      if (!page) return;
      open.delete(id);
      await page.clear();
      spare.push(page);
    },
    svgToPng,
    destroy() {
      for (const page of [...open.values(), ...spare]) page.destroy();
      open.clear();
    },
  };
}
