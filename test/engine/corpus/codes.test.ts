import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { exportCodings, importCodings } from '../../../electron/engine/api/code-exchange.ts';
import { applyCodes, sampleUncertain, trainCodes } from '../../../electron/engine/api/code-training.ts';
import * as api from '../../../electron/engine/api/codes.ts';
import { chooseCode } from '../../../electron/engine/api/filters.ts';
import { countMatches, iteratePosts, searchPosts } from '../../../electron/engine/api/search.ts';
import { cohensKappa } from '../../../electron/engine/ml/agreement.ts';
import { complaintsProject, isComplaint } from '../../support/coded-forum.ts';
import { projectWith, storeThreads } from '../../support/corpus.ts';
import { scratchFile } from '../../support/scratch.ts';

const FIXTURE = fileURLToPath(new URL('../../fixtures/format-2/codings.json', import.meta.url));
const uidsOf = (project, sample) => api.samplePosts(project, sample.id, 'Ann').map(({ uid }) => uid);
const rowOf = (project, id) => iteratePosts(project).find((row) => row.id === id);

/** Ann has coded the first 30 posts rightly. */
function coded() {
  const project = complaintsProject();
  const codeId = api.saveCode(project, { name: 'complaint' }).id;
  for (const { id, text } of [...iteratePosts(project)].slice(0, 30))
    api.codePost(project, { post: id, coder: 'Ann', codeIds: isComplaint(text) ? [codeId] : [] });
  return { project, codeId, count: (codedBy) => countMatches(project, { codeId, codedBy }) };
}

test('a codebook has one name and one key for each code', () => {
  const project = complaintsProject();
  expect(api.saveCode(project, { name: ' Ärger ' })).toMatchObject({ name: 'Ärger', key: '1' });
  expect(api.saveCode(project, { name: 'praise', key: 'P' }).key).toBe('p');
  expect(() => api.saveCode(project, { name: 'ärger' })).toThrow('already a code "Ärger"');
  expect(() => api.saveCode(project, { name: 'price', key: 'p' })).toThrow('belongs to the code "praise"');
  expect(() => api.saveCode(project, { name: 'price', key: 'u' })).toThrow('other than N and U');
  expect(chooseCode(project, 'ÄRGER').key).toBe('1');
  expect(() => chooseCode(project, 'raise')).toThrow('no code "raise". It has: Ärger, praise.');
});

test('a seed fixes a sample, which keeps to its search and gives each stratum its share', () => {
  const project = complaintsProject();
  const draw = (args) => uidsOf(project, api.drawSample(project, { size: 9, ...args }));
  expect(draw({ seed: 4 })).toEqual(draw({ seed: 4 }));
  expect(draw({ seed: 4 })).not.toEqual(draw({ seed: 5 }));
  for (let seed = 1; seed <= 8; seed++) {
    for (const strata of ['board', 'year'])
      expect(draw({ seed, strata }).filter((uid) => /^t[56]/.test(uid))).toHaveLength(3);
    // Twenty months, of which none has a whole post as its share.
    expect(new Set(draw({ seed, strata: 'month' }).map((uid) => rowOf(project, uid).postedAt.slice(0, 7))).size).toBe(
      9,
    );
  }
  const refunds = draw({ search: { query: 'refund' }, size: 500 });
  expect(refunds.map((uid) => rowOf(project, uid).text.includes('refund'))).toEqual(Array(14).fill(true));
  expect(() => draw({ search: { query: 'zebra' } })).toThrow('No post matches');
});

test('a note is no verdict, a later code is no "no", and undo goes back a step at a time', () => {
  const project = complaintsProject();
  const { id } = api.saveCode(project, { name: 'complaint' });
  const cells = () => [rowOf(project, 't1p1').coded_complaint, rowOf(project, 't1p1').coded_later];
  api.codePost(project, { post: 't1p1', coder: 'Ann', note: 'Hm.' });
  expect(cells()).toEqual([null, undefined]);
  api.codePost(project, { post: 't1p1', coder: 'ann', codeIds: [id] });
  api.saveCode(project, { name: 'later' });
  expect(cells()).toEqual([true, null]);
  api.codePost(project, { post: 't1p1', coder: 'Ann', codeIds: [] });
  expect(cells()).toEqual([false, false]);
  expect(api.undoCoding(project, 'Bo')).toBeNull();
  const post = api.undoCoding(project, 'ANN');
  expect(api.withCodings(project, [post], 'Ann')).toMatchObject([
    { uid: 't1p1', note: 'Hm.', verdicts: { [id]: true } },
  ]);
  expect(api.withCodings(project, [post], 'Bo')[0].verdicts).toEqual({});
  api.removeCode(project, id);
  expect(() => countMatches(project, { codeId: id })).toThrow('has been deleted');
});

test('κ is agreement beyond chance, and undefined where there is none to be had', () => {
  const times = (count, pair) => Array(count).fill(pair);
  // Agreed: 0.7. By chance: 0.5 × 0.6 + 0.5 × 0.4.
  const table = [times(20, [true, true]), times(5, [true, false]), times(10, [false, true]), times(15, [false, false])];
  expect(cohensKappa(table.flat())).toBeCloseTo(0.4);
  expect(cohensKappa([table[1][0], table[2][0]])).toBe(-1);
  expect(cohensKappa(table[3])).toBeNull();
});

test('a file of format 1 is read whole, once, and is written again the same', async () => {
  const project = complaintsProject();
  expect(importCodings(project, FIXTURE)).toEqual({ codes: 2, samples: 1, codings: 3, notes: [] });
  expect(importCodings(project, FIXTURE)).toEqual({ codes: 0, samples: 0, codings: 0, notes: [] });
  expect(api.coderAgreement(project)).toMatchObject({
    pairs: [
      { code: 'complaint', coders: ['Ann', 'Bo'], posts: 1, agreed: 0, kappa: 0 },
      { code: 'Rückfrage', posts: 1, agreed: 1, kappa: null },
    ],
    disagreements: [{ uid: 't1p1', yes: ['Ann'], no: ['Bo'], notes: [{ coder: 'Ann', note: 'Clear, if “polite”.' }] }],
  });
  expect(api.codebookOf(project)[0]).toMatchObject({ yes: 0, no: 1, tied: 1 });
  const file = scratchFile('codings.json');
  await exportCodings(project, file);
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual(JSON.parse(fs.readFileSync(FIXTURE, 'utf8')));
  expect(await exportCodings(project, file, 'bo')).toBe(1);
  await expect(exportCodings(project, project.file)).rejects.toThrow(/project/);

  api.codePost(project, { post: 't1p1', coder: 'Bo', codeIds: [1] });
  expect(importCodings(project, FIXTURE).notes).toEqual(['Left out: 1 coding that the coder has changed here since.']);
  expect(countMatches(project, { codeId: 1 })).toBe(1);
  expect(importCodings(projectWith([{ posts: ['one'] }]), FIXTURE)).toMatchObject({
    codings: 2,
    notes: ['Left out: 2 posts that this project does not hold.'],
  });
});

test('a file that was saved again by another program reads the same', () => {
  const project = complaintsProject();
  const file = scratchFile('codings.json');
  const text = fs.readFileSync(FIXTURE, 'utf8').replace('T09:00:00.000Z', ' 11:00:00+0200');
  fs.writeFileSync(file, `\ufeff${text.replace('"complaint": true', '"Complaint": true').replaceAll('\n', '\r\n')}`);
  expect(importCodings(project, file).codings).toBe(3);
  expect(importCodings(project, FIXTURE)).toMatchObject({ codings: 0, notes: [] });
});

test.each([
  ['"version": 1', '"version": 2', 'written by a newer Focus Studio'],
  ['focus-codings', 'focus-labels', 'not a Focus Studio codings file'],
  ['"complaint": false }', '"complaint": "no" }', 'mistake in codings, entry 3, codes, complaint'],
  ['"complaint": false }', '"praise": false }', 'uses the code "praise"'],
  ['"samples"', '', 'not valid JSON'],
])('a file with %j as %j is refused, and changes nothing', (from, to, message) => {
  const project = complaintsProject();
  const file = scratchFile('codings.json');
  fs.writeFileSync(file, fs.readFileSync(FIXTURE, 'utf8').replace(from, to));
  expect(() => importCodings(project, file)).toThrow(message);
  expect(api.listCodes(project)).toEqual([]);
});

test('a model codes the rest, and never speaks where a person has', async () => {
  const { project, codeId, count } = coded();
  api.saveCode(project, { name: 'praise' });
  expect(await trainCodes(project)).toMatchObject({
    reports: [{ code: 'complaint', features: 'words', posts: 30, positives: 10, precision: 1, recall: 1 }],
    skipped: [expect.stringContaining('"praise" needs at least 5 posts')],
  });
  expect(() => count('either')).toThrow('no predictions yet');
  expect((await applyCodes(project)).posts).toBe(60);
  expect(['person', 'model', 'either'].map(count)).toEqual([10, 10, 20]);
  const rows = [...iteratePosts(project)];
  expect(rows.map((row) => [row.coded_complaint, row.predicted_complaint])).toEqual(
    rows.map(({ text }, at) => (at < 30 ? [isComplaint(text), null] : [null, isComplaint(text)])),
  );
  const hits = searchPosts(project, { codeId, codedBy: 'either' }, 'oldest', null).rows;
  expect(hits.map(({ codes }) => codes[0].isPredicted)).toEqual(hits.map(({ id }) => id > 30));

  storeThreads(project, 1, [{ posts: ['My rake broke and is faulty.'] }], 'update');
  expect(api.predictionGaps(project, [{ codeId, codedBy: 'either' }])[0]).toContain('not yet predicted for 1 post');
  expect((await applyCodes(project)).posts).toBe(1);
  expect(count('model')).toBe(11);

  api.codePost(project, { post: 't4p1', coder: 'Ann', codeIds: [] });
  expect(count('either')).toBe(20);
  expect((await applyCodes(project)).posts).toBe(61);
});

test('codes that follow from nothing in the text get the figures of chance', async () => {
  const project = projectWith([{ posts: Array.from({ length: 80 }, (_, at) => `word${at} shared other${at}`) }]);
  const { id } = api.saveCode(project, { name: 'noise' });
  for (let at = 1; at <= 80; at++)
    api.codePost(project, { post: `t1p${at}`, coder: 'Ann', codeIds: at % 4 ? [] : [id] });
  expect((await trainCodes(project)).reports[0].f1).toBeLessThan(0.5);
});

test('the least certain posts are uncoded ones that lie between the two kinds', async () => {
  const { project, codeId } = coded();
  storeThreads(project, 1, [{ posts: ['My hose arrived on a sunny morning, and is faulty, so I want a refund.'] }]);
  const { sample } = await sampleUncertain(project, { codeId, size: 1 });
  expect(uidsOf(project, sample)).toEqual(['t7p1']);
});

test('each post is encoded once, and applying goes on where it was stopped', async () => {
  const { project, count } = coded();
  let encoded = 0;
  const encode = async (texts) => {
    encoded += texts.length;
    return texts.map((text) => Float32Array.of(5, isComplaint(text) ? 1 : -1, text.length / 100));
  };
  const features = { name: 'three numbers', encode };
  const controller = new AbortController();
  const onProgress = ({ step, done }) => step === 'predicting' && done > 0 && controller.abort();
  await expect(applyCodes(project, { features }, { signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
  expect(await applyCodes(project, { features })).toMatchObject({
    posts: 44,
    reports: [{ features: 'three numbers' }],
  });
  expect([encoded, count('model')]).toEqual([60, 10]);
});
