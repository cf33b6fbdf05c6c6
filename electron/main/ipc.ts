import type { BrowserWindow, WebFrameMain } from 'electron';
import { FocusError } from '../../shared/errors.ts';
import type { Channel, Handlers } from '../../shared/ipc/channel.ts';
import { type ChannelName, type Channels, channels } from '../../shared/ipc/contract.ts';
import { outcomeOf } from '../../shared/ipc/peer.ts';
import { CALL_WIRE, DROP_WIRE } from '../../shared/ipc/wires.ts';
import { WINDOW_URL } from './window.ts';

export interface Answerers {
  handlers: Handlers<Channels, 'main', void>;
  askEngine(channel: string, args: unknown): Promise<unknown>;
  mayUseFile(file: string): boolean;
  admitDropped(files: string[]): string[];
}

function answer(answerers: Answerers, name: string, rawArgs: unknown): unknown {
  if (!Object.hasOwn(channels, name)) throw new FocusError(`There is no channel ${name}.`);
  const channel: Channel = channels[name as ChannelName];
  const { data: args, error } = channel.args.safeParse(rawArgs);
  const [issue] = error?.issues ?? [];
  if (issue) throw new FocusError(`The ${issue.path.join('.') || 'request'} is not valid: ${issue.message}.`);
  const { file, files } = (args ?? {}) as { file?: unknown; files?: unknown };
  const unchosen = [file, files].flat().find((one) => typeof one === 'string' && !answerers.mayUseFile(one));
  if (unchosen !== undefined) throw new FocusError(`${unchosen} was not chosen in a file dialog.`);
  return channel.answerer === 'main' ? Reflect.get(answerers.handlers, name)(args) : answerers.askEngine(name, args);
}

const isOwnPage = (frame: WebFrameMain | null): boolean =>
  frame?.parent === null && frame.url.split('#')[0] === WINDOW_URL;

/** The handler belongs to the window's own contents, so that no other page's process can reach it. */
export function answerWindow(window: BrowserWindow, answerers: Answerers): void {
  window.webContents.ipc.handle(DROP_WIRE, ({ senderFrame }, files: string[]) =>
    isOwnPage(senderFrame) ? answerers.admitDropped(files) : [],
  );
  window.webContents.ipc.handle(CALL_WIRE, ({ senderFrame }, name: unknown, args: unknown) =>
    outcomeOf(() => {
      if (!isOwnPage(senderFrame)) throw new FocusError('Only the studio’s own page may call the app.');
      return answer(answerers, String(name), args);
    }),
  );
}
