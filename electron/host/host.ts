// The entry of the utility process: the engine behind the IPC contract.
import { randomUUID } from 'node:crypto';
import { FocusError } from '../../shared/errors.ts';
import type { Channel } from '../../shared/ipc/channel.ts';
import { type ChannelName, channels, type StudioEvent } from '../../shared/ipc/contract.ts';
import { Peer } from '../../shared/ipc/peer.ts';
import { PageRenderer } from '../engine/net/render/renderer.ts';
import { openProject } from '../engine/store/project.ts';
import { commands, starters } from './commands.ts';
import type { Host, HostBase } from './context.ts';
import { batchedEmit } from './event-batches.ts';
import { createFetcher } from './fetcher.ts';
import { ForumJobs } from './forums/forum-jobs.ts';
import { Jobs } from './jobs.ts';
import type { HostApi, HostStart, MainApi } from './protocol.ts';
import { Readers } from './readers.ts';

let openHost: Host | undefined;

const renderer: PageRenderer = new PageRenderer(() => main);

const deliver = (events: StudioEvent[]): void => main.tell('deliver', events);

async function start({ projectFile, mayCreate, settings, interruptedJobs }: HostStart): Promise<void> {
  const project = openProject(projectFile, mayCreate ? 'create' : 'write');
  const emit = batchedEmit(deliver);
  const base: HostBase = {
    project,
    fetcher: createFetcher(main, renderer, settings.contact, emit),
    emit,
    jobs: new Jobs((keys) => main.tell('setRunningJobs', keys)),
    readers: new Readers(project.file, deliver),
  };
  openHost = { ...base, forums: new ForumJobs(base) };
  for (const starter of starters) await starter(openHost, interruptedJobs);
}

/** The main process has checked the channel and its arguments. */
async function answer(channel: string, args: unknown): Promise<unknown> {
  const host = openHost;
  if (!host) throw new FocusError('No project is open.');
  const { answerer } = channels[channel as ChannelName] as Channel;
  if (answerer === 'query') return host.readers.query(channel, args);
  if (answerer === 'task')
    return host.jobs.run(`task:${randomUUID()}`, (signal) => host.readers.task(channel, args, signal));
  return Reflect.get(commands, channel)(args, host);
}

async function close(): Promise<void> {
  const host = openHost;
  openHost = undefined;
  await host?.jobs.close();
  await host?.readers.close();
  host?.project.close();
  await host?.fetcher.close();
}

const api: HostApi = {
  start,
  answer,
  close,
  applySettings: ({ contact }) => openHost?.fetcher.setContact(contact),
  loadForPage: renderer.loadForPage,
};
const main = new Peer<MainApi>((message) => process.parentPort.postMessage(message), api);
process.parentPort.on('message', ({ data }) => main.receive(data));
