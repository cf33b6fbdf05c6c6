import { parentPort, workerData } from 'node:worker_threads';
import { Peer } from '../../shared/ipc/peer.ts';
import { explainDamage, openProject } from '../engine/api/project.ts';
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
  async answer(channel, args) {
    try {
      return await Reflect.get(queries, channel)(args, reader);
    } catch (error) {
      throw explainDamage(error, workerData);
    }
  },
  abort: () => controller.abort(),
};

const host = new Peer<Pick<MainApi, 'deliver'>>((message) => parentPort?.postMessage(message), api);
parentPort?.on('message', (message) => host.receive(message));
