import { parentPort, workerData } from 'node:worker_threads';
import { Peer } from '../../shared/ipc/peer.ts';
import { openProject } from '../engine/api/project.ts';
import type { Reader } from './context.ts';
import { batchedEmit } from './event-batches.ts';
import type { MainApi } from './protocol.ts';
import { queries } from './queries.ts';
import type { ReaderApi } from './readers.ts';

const controller = new AbortController();
const reader: Reader = {
  project: openProject(workerData, 'read'),
  emit: batchedEmit((events) => host.tell('deliver', events)),
  signal: controller.signal,
};

const api: ReaderApi = {
  answer: (channel, args) => Reflect.get(queries, channel)(args, reader),
  abort: () => controller.abort(),
};

const host = new Peer<Pick<MainApi, 'deliver'>>((message) => parentPort?.postMessage(message), api);
parentPort?.on('message', (message) => host.receive(message));
