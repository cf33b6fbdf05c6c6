import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../../../shared/errors.ts';
import { Router } from '../recipe/router.ts';
import { PageError } from './page-error.ts';
import type { FromReader, ReadOrder, ToReader } from './page-worker.ts';
import { PageReader } from './read-page.ts';

const readers = new Map<number, PageReader>();

function answer({ id, routerId, recipe, ownUrls, route, page }: ReadOrder): FromReader {
  try {
    if (recipe) readers.set(routerId, new PageReader(new Router(recipe)));
    const reader = readers.get(routerId) as PageReader;
    for (const url of ownUrls) reader.router.addHost(url);
    return { id, reading: reader.read(route, page) };
  } catch (error) {
    return error instanceof PageError ? { id, fault: error.fault } : { id, problem: messageOf(error) };
  }
}

parentPort?.on('message', (message: ToReader) => {
  if ('forgetRouterId' in message) readers.delete(message.forgetRouterId);
  else parentPort?.postMessage(answer(message));
});
