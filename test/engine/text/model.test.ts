import { hash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { copyModel, downloadModel } from '../../../electron/engine/api/model.ts';
import { redirectTo, siteWithFetcher } from '../../support/fetcher.ts';
import { startFocus } from '../../support/focus.ts';
import { scratchFolder } from '../../support/scratch.ts';

const CONTENTS = { 'a.json': 'first', 'b.bin': 'the second' };
const model = {
  name: 'maker/tiny',
  revision: 'abc',
  files: Object.entries(CONTENTS).map(([name, text]) => ({ name, size: text.length, sha256: hash('sha256', text) })),
};

test('a download follows the hub’s redirect, keeps only what has its checksum, and is not repeated', async () => {
  const served = { ...CONTENTS, 'b.bin': 'the forged' };
  const site = await siteWithFetcher((url) =>
    url.startsWith('/maker/tiny/resolve/abc/')
      ? redirectTo(`/store/${path.basename(url)}`)
      : { headers: { 'content-type': 'application/octet-stream' }, body: served[path.basename(url)] },
  );
  const place = { folder: scratchFolder(), model, hub: site.origin };
  await expect(downloadModel(site, place)).rejects.toThrow('b.bin arrived with the wrong checksum');
  expect(fs.readdirSync(place.folder)).toEqual(['a.json']);

  Object.assign(served, CONTENTS);
  const progress = [];
  await downloadModel(site, place, { onProgress: (step) => progress.push(step) });
  expect(progress.at(-1)).toEqual({ stage: 'downloading', done: 10, total: 10 });
  expect(site.requests.filter((url) => url === '/store/a.json')).toHaveLength(1);

  const copy = { folder: scratchFolder(), model };
  await copyModel(place.folder, copy);
  expect(fs.readFileSync(path.join(copy.folder, 'b.bin'), 'utf8')).toBe('the second');
  fs.writeFileSync(path.join(place.folder, 'a.json'), 'another model');
  await expect(copyModel(place.folder, copy)).rejects.toThrow('checksum differs');
  await expect(downloadModel(site, place)).rejects.toThrow('is not that of maker/tiny');
});

/** One layer of width 2, whose attention averages the tokens and whose other products are zero. */
function writeTinyBert(folder) {
  const tensors = {
    'embeddings.word_embeddings.weight': [0, 1, 0, 1, 0, 1, 0, 1, 1, 0, 0, 1],
    'embeddings.position_embeddings.weight': Array(256).fill(0),
    'embeddings.token_type_embeddings.weight': [0, 0],
  };
  const layer = 'encoder.layer.0';
  const set = (name, weight, bias = [0, 0]) =>
    Object.assign(tensors, { [`${name}.weight`]: weight, [`${name}.bias`]: bias });
  for (const name of ['embeddings', `${layer}.attention.output`, `${layer}.output`]) set(`${name}.LayerNorm`, [1, 1]);
  for (const name of ['attention.self.query', 'attention.self.key', 'intermediate.dense', 'output.dense'])
    set(`${layer}.${name}`, [0, 0, 0, 0]);
  set(`${layer}.attention.self.value`, [1, 0, 0, 1]);
  set(`${layer}.attention.output.dense`, [0, 20, 0, 0]);
  let end = 0;
  const header = Object.entries(tensors).map(([name, { length }]) => {
    end += 4 * length;
    return [name, { data_offsets: [end - 4 * length, end] }];
  });
  const head = Buffer.from(JSON.stringify(Object.fromEntries(header)));
  const parts = [BigUint64Array.of(BigInt(head.length)), head, Float32Array.from(Object.values(tensors).flat())];
  const special = (id) => ({ SpecialToken: { id, type_id: 0 } });
  const files = {
    'model.safetensors': Buffer.concat(
      parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
    ),
    'config.json': JSON.stringify({ hidden_size: 2, num_attention_heads: 1, layer_norm_eps: 1e-12 }),
    'tokenizer.json': JSON.stringify({
      ...{ added_tokens: [], normalizer: null, decoder: null },
      pre_tokenizer: { type: 'Metaspace', replacement: '▁', add_prefix_space: true },
      post_processor: {
        type: 'TemplateProcessing',
        single: [special('<s>'), { Sequence: { id: 'A', type_id: 0 } }, special('</s>')],
      },
      model: {
        type: 'Unigram',
        unk_id: 3,
        vocab: ['<s>', '<pad>', '</s>', '<unk>', '▁up', '▁down'].map((piece) => [piece, -1]),
      },
    }),
  };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), content);
}

test('the built worker runs a graph that is made from safetensors', async () => {
  const folder = scratchFolder();
  writeTinyBert(folder);
  const worker = new Worker(new URL('../../../out/encoder.worker.js', import.meta.url), {
    workerData: { folder, layers: 1 },
  });
  onTestFinished(() => worker.terminate());
  await once(worker, 'message');
  worker.postMessage(['down down down', 'up  up up', 'up up']);
  const [read] = await once(worker, 'message');
  expect(read[1].starts).toEqual([0, 0, 4, 7, 9]);
  // Twenty times the mean of the second numbers is added to each first, so the majority decides unless there is a tie.
  const firsts = read.map(({ vectors }) => [...vectors].filter((_, at) => at % 2 === 0).map(Math.round));
  expect(firsts).toEqual([
    [1, 1, 1, 1, 1],
    [-1, -1, -1, -1, -1],
    [-1, 1, 1, -1],
  ]);
});

test.each([
  [['--pairs'], 2, 'need --model'],
  [['--model', '--pairs'], 1, 'Line 2 is not a thing, a tab and a text'],
])('focus sentiment %s is refused before any download', async (flags, status, message) => {
  const { child, ended } = startFocus(['sentiment', '-', ...flags]);
  child.stdin.end('pump\tA pump\nno tab here\n');
  expect(await ended).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
