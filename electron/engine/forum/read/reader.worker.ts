import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../../../shared/errors.ts';
import { Router } from '../recipe/router.ts';
import { PageError } from './page-error.ts';
import type { FromReader, ReadOrder, ToReader } from './page-worker.ts';
import { readForumPage } from './read-page.ts';

const routers = new Map<number, Router>();

function answer({ id, routerId, recipe, ownUrls, route, page }: ReadOrder): FromReader {
  try {
    if (recipe) routers.set(routerId, new Router(recipe));
    const router = routers.get(routerId) as Router;
    for (const url of ownUrls) router.addHost(url);
    return { id, reading: readForumPage(router, route, page) };
  } catch (error) {
    return error instanceof PageError ? { id, fault: error.fault } : { id, problem: messageOf(error) };
  }
}

parentPort?.on('message', (message: ToReader) => {
  if ('forgetRouterId' in message) routers.delete(message.forgetRouterId);
  else parentPort?.postMessage(answer(message));
});
