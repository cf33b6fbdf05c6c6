// What the engine and the process that holds the hidden pages say to each other. All of it is plain JSON.

/** Starts the app with no window, as the hidden browser of the `focus` command. */
export const RENDER_FLAG = '--focus-render';
/** Raised when these messages change, since the command and an installed app may differ in age. */
export const RENDER_PROTOCOL_VERSION = 2;

export interface PageStart {
  url: string;
  html: string;
  userAgent: string;
}

export interface PageRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string;
}

export interface PageResponse {
  status: number;
  headers: Record<string, string>;
  base64Body: string;
}

export interface PageActivity {
  /** False while the document loads, or a short timer is about to fire. */
  isIdle: boolean;
  /** Since elements were last added or removed. */
  quietMs: number;
  /** Requests whose answers the page has yet to read. */
  awaited: number;
}

export interface PageState extends PageActivity {
  textLength: number;
  /** Boxes that stand in for something that is still loading. */
  placeholders: number;
  /** Where the page last tried to go, if anywhere. */
  wantedUrl: string | null;
}

/** What can be asked of an open page. Those that answer a boolean say whether they did anything. */
export interface PageAgent {
  look(): PageState;
  /** Presses "load more", or else scrolls on. */
  loadMore(): Promise<boolean>;
  /** Presses a "next" button that is no link. */
  pressNext(): boolean;
  /** Keeps the records that are shown now, which the page may drop later. False if there is no more to be had. */
  keepNewRecords(): Promise<boolean>;
  /** The page with all that was gathered. A "next" button that led to an address is now a link. */
  html(): string;
}

/** The side that has Electron. */
export interface HiddenPagesApi {
  openPage(id: number, start: PageStart): Promise<void>;
  askPage(id: number, question: keyof PageAgent): Promise<unknown>;
  closePage(id: number): void | Promise<void>;
  /** Gives the picture in base64. */
  svgToPng(svg: string): Promise<string>;
}

/** The engine's side. Null fails the request. */
export interface PageLoaderApi {
  loadForPage(id: number, request: PageRequest): Promise<PageResponse | null>;
}
