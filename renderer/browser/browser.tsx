import './browser.css';
import { ArrowLeft, ArrowRight, Globe, RotateCw, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type BrowserState, NO_PAGE } from '../../shared/ipc/browser.ts';
import type { Overlay, Picked } from '../../shared/overlay.ts';
import { call } from '../app/bridge.ts';
import { useShortcuts, useStudioEvent } from '../app/hooks.ts';
import { IconButton } from '../components/button.tsx';
import { TextField } from '../components/fields.tsx';
import { useFloatingCount } from '../components/floating.tsx';
import { EmptyState, ErrorState } from '../components/states.tsx';
import { attempt } from '../components/toast-store.ts';
import { PasswordDialog } from './password-dialog.tsx';

export interface BrowserProps {
  /** Opened at first, and whenever it changes. The user may browse on from there. */
  url: string | null;
  overlay?: Overlay;
  /** A page's document is ready, at this URL: the time to work out its overlay. */
  onLoad?(url: string): void;
  onPick?(picked: Picked): void;
  /** One of `overlay.keys` was pressed, in the page or in the studio, outside any field. */
  onKey?(key: string): void;
  /** More controls, at the end of the address bar. */
  tools?: ReactNode;
  /** Shown until a page is opened. */
  empty?: ReactNode;
}

/** Sends the embedded browser to an address, even the one that it was last sent to. */
export const browseTo = (address: string): Promise<void> => attempt(call('browser.open', { address }));

const go = (to: 'back' | 'forward' | 'reload' | 'stop'): void => void attempt(call('browser.go', { to }));

function AddressBar({ state, tools }: { state: BrowserState; tools: ReactNode }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const open = (): void => {
    void browseTo(typed ?? state.url);
    setTyped(null);
    // Out of the field, so that the next key is a shortcut again.
    (document.activeElement as HTMLElement | null)?.blur();
  };
  return (
    <div className="browser-bar row">
      <IconButton icon={ArrowLeft} label="Back" isDisabled={!state.canGoBack} onPress={() => go('back')} />
      <IconButton icon={ArrowRight} label="Forward" isDisabled={!state.canGoForward} onPress={() => go('forward')} />
      <IconButton
        icon={state.isLoading ? X : RotateCw}
        label={state.isLoading ? 'Stop loading' : 'Reload'}
        isDisabled={!state.url}
        onPress={() => go(state.isLoading ? 'stop' : 'reload')}
      />
      <TextField
        className="browser-address grow"
        label="Address"
        isLabelHidden
        placeholder="Enter an address"
        value={typed ?? state.url}
        onChange={setTyped}
        onFocus={(event) => (event.target as HTMLInputElement).select()}
        onBlur={() => setTyped(null)}
        onEnter={open}
      />
      {tools}
    </div>
  );
}

/** Keeps the native view over its place on the screen. While a dialog or menu is open, a picture stands in for it. */
function PagePlace(): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const isCovered = useFloatingCount((count) => count > 0);
  const [picture, setPicture] = useState<string | null>(null);

  useEffect(() => {
    const element = place.current as HTMLElement;
    if (isCovered) {
      // The picture is asked for first, but a slow one must not keep the view over the dialog.
      void call('browser.picture', {}).then(setPicture);
      void call('browser.place', { bounds: null });
      return;
    }
    const resizes = new ResizeObserver(() => {
      const { x, y, width, height } = element.getBoundingClientRect();
      void call('browser.place', { bounds: { x, y, width, height } });
    });
    resizes.observe(element);
    resizes.observe(document.body);
    return () => resizes.disconnect();
  }, [isCovered]);

  return (
    <div ref={place} className="browser-page">
      {isCovered && picture && <img src={picture} alt="" />}
    </div>
  );
}

/** The embedded browser. It fills its parent, a flex box that does not scroll; one is shown at a time. */
export function Browser({ url, overlay = {}, onLoad, onPick, onKey, tools, empty }: BrowserProps): ReactNode {
  const [state, setState] = useState(NO_PAGE);
  const shownUrl = useRef('');
  useStudioEvent('browser.changed', (next) => {
    shownUrl.current = next.url;
    setState(next);
  });
  const [askingUrl, setAskingUrl] = useState<string | null>(null);
  useStudioEvent('browser.asksPassword', (asking) => setAskingUrl(asking.url));
  useStudioEvent('browser.loaded', (page) => onLoad?.(page.url));
  useStudioEvent('browser.picked', (picked) => onPick?.(picked));
  useStudioEvent('browser.key', ({ key }) => onKey?.(key));
  useShortcuts(overlay.keys ?? [], (key) => onKey?.(key));

  useEffect(() => () => void call('browser.close', {}), []);
  useEffect(() => {
    if (url && url !== shownUrl.current) void browseTo(url);
  }, [url]);
  const overlayJson = JSON.stringify(overlay);
  useEffect(() => void attempt(call('browser.overlay', JSON.parse(overlayJson))), [overlayJson]);

  const isBlank = !state.url && !state.isLoading && !url;
  return (
    <section className="browser" aria-label="Browser" aria-busy={state.isLoading}>
      <AddressBar state={state} tools={tools} />
      <div className="browser-body">
        <PagePlace />
        {state.problem && (
          <ErrorState title="This page did not load" problem={state.problem} onRetry={() => go('reload')} />
        )}
        {isBlank &&
          (empty ?? (
            <EmptyState icon={Globe} title="No page is open">
              Enter an address above.
            </EmptyState>
          ))}
      </div>
      {askingUrl && <PasswordDialog url={askingUrl} onClose={() => setAskingUrl(null)} />}
    </section>
  );
}
