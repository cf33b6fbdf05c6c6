import { once } from 'node:events';
import { expect, test } from 'vitest';
import { batchedEmit } from '../../electron/host/event-batches.ts';
import { Jobs } from '../../electron/host/jobs.ts';

test('closing stops every job, waits for it, and admits no other', async () => {
  const changes = [];
  const tidied = [];
  const jobs = new Jobs((keys) => changes.push(keys));
  for (const key of ['a', 'b']) {
    void jobs.run(key, async (signal) => {
      await once(signal, 'abort');
      tidied.push(key);
    });
  }
  await expect(jobs.run('a', async () => {})).rejects.toThrow('already running');
  await jobs.close();
  expect(tidied).toEqual(['a', 'b']);
  expect(changes).toEqual([['a'], ['a', 'b'], ['b'], []]);
  await expect(jobs.run('c', async () => {})).rejects.toThrow('closing');
});

test('a batch holds every event without a key, and the last of each key', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const emit = batchedEmit(resolve);
  emit('progress', 1, 'a');
  emit('line', 2);
  emit('line', 3);
  emit('progress', 4, 'b');
  emit('progress', 5, 'a');
  expect((await promise).map((event) => event.payload)).toEqual([2, 3, 4, 5]);
});
