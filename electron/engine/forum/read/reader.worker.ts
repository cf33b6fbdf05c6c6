import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../../../shared/errors.ts';
import { assessText } from '../../text/assess.ts';
import { Router } from '../recipe/router.ts';
import { type Glance, glanceAt } from './glance.ts';
import { PageError } from './page-error.ts';
import { PageReader, type PageReading } from './read-page.ts';
import type { FromReader, ReaderJob, ReadOrder, ToReader } from './reader-thread.ts';

const readers = new Map<number, PageReader>();

function resultOf(reader: PageReader, job: ReaderJob): PageReading | Glance {
  for (const url of job.ownUrls) reader.router.addHost(url);
  if ('samples' in job) return glanceAt(reader.router, job.samples);
  const reading = reader.read(job.route, job.page);
  for (const post of reading.posts) post.assessed = assessText(post.text);
  return reading;
}

function answer({ id, routerId, recipe, job }: ReadOrder): FromReader {
  try {
    if (recipe) readers.set(routerId, new PageReader(new Router(recipe)));
    return { id, result: resultOf(readers.get(routerId) as PageReader, job) };
  } catch (error) {
    return error instanceof PageError ? { id, fault: error.fault } : { id, problem: messageOf(error) };
  }
}

parentPort?.on('message', (message: ToReader) => {
  if ('forgetRouterId' in message) readers.delete(message.forgetRouterId);
  else parentPort?.postMessage(answer(message));
});
