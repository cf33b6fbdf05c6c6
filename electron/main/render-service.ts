import path from 'node:path';
import { app } from 'electron';
import { Peer, type PeerMessage } from '../../shared/ipc/peer.ts';
import { type PageLoaderApi, RENDER_FLAG, RENDER_PROTOCOL_VERSION } from '../../shared/ipc/render.ts';
import { hiddenPages } from './render-pages.ts';

/** Serves hidden pages to the `focus` command that started this process, and ends with it. */
export function runRenderService(): void {
  const send = process.send?.bind(process);
  if (!send) {
    console.error(`${RENDER_FLAG} is for the focus command, which starts the app with it.`);
    app.exit(2);
    return;
  }
  // Apart from the studio's own folder, which a running studio has locked.
  app.setPath('userData', path.join(app.getPath('userData'), 'Hidden pages'));
  app.disableHardwareAcceleration();
  app.dock?.hide();
  // Without a listener, the app would quit with its last idle window.
  app.on('window-all-closed', () => {});
  process.on('disconnect', () => app.exit());
  void app.whenReady().then(() => {
    const pages = hiddenPages((id, request) => command.call('loadForPage', id, request));
    const command: Peer<PageLoaderApi> = new Peer((message) => process.connected && send(message), pages);
    process.on('message', (message) => command.receive(message as PeerMessage));
    send({ version: RENDER_PROTOCOL_VERSION });
  });
}
