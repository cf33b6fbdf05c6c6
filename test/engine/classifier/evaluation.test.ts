import { describe, expect, test } from 'vitest';
import { leaveOneForumOut, summarise } from '../../../electron/engine/classifier/evaluation.ts';
import { runExperiment } from '../../../electron/engine/classifier/experiment.ts';
import { FEATURES } from '../../../electron/engine/classifier/features/features.ts';
import { builtInExamples, trainPageModel } from '../../../electron/engine/classifier/training.ts';

const TYPES = ['index', 'thread', 'other'];

/** Seven pages of each type, which one feature each gives away. `firstFeature` says which three the forum uses. */
const forum = (name, firstFeature = 0) =>
  TYPES.flatMap((type, offset) =>
    Array.from({ length: 7 }, (_, n) => ({
      id: `${name} ${type} ${n}`,
      forum: name,
      type,
      features: FEATURES.map((_, at) => Number(at === firstFeature + offset)),
    })),
  );

test('precision and recall are counted for each type', () => {
  const pairs = ['index index', 'index index', 'index other', 'other index', 'other index'];
  const { figures, confusion, accuracy } = summarise(
    pairs.map((pair) => ({ wanted: pair.split(' ')[0], given: pair.split(' ')[1] })),
  );
  expect(figures.index).toEqual({ precision: 2 / 4, recall: 2 / 3, f1: 4 / 7 });
  expect(figures.thread).toEqual({ precision: null, recall: null, f1: null });
  expect([confusion.other.index, accuracy]).toEqual([2, 2 / 5]);
});

test('training names the type that is missing', async () => {
  const pages = forum('a').filter(({ type }) => type !== 'thread');
  await expect(trainPageModel(pages)).rejects.toThrow('at least one thread page');
});

describe('leaving one forum out', () => {
  test('never lets a forum teach its own test, not even through the further examples', async () => {
    const odd = forum('odd', 3);
    const { predictions } = await leaveOneForumOut([...forum('a'), ...forum('b'), ...odd], { alsoTrainOn: odd });
    const right = (name) => predictions.filter((p) => p.forum === name && p.given === p.wanted).length;
    expect(['a', 'b', 'odd'].map(right)).toEqual([21, 21, 7]);
  });

  test('judges nothing when there is one forum', async () => {
    expect(await leaveOneForumOut(forum('a'))).toMatchObject({ predictions: [], accuracy: null });
  });

  test('keeps the built-in figures on real pages above their floors', async () => {
    const { predictions } = await leaveOneForumOut(builtInExamples());
    const { figures } = summarise(predictions.filter(({ id }) => id.startsWith('real/')));
    expect(figures.index.f1).toBeGreaterThan(0.93);
    expect(figures.thread.f1).toBeGreaterThan(0.96);
  });
});

describe('the published experiment', () => {
  const examples = [...'abcdefg'].flatMap((name) => forum(name));

  test('trains on 5 pages of each type from 5 forums, and tests on the others', async () => {
    const { draws, figures } = await runExperiment(examples, { draws: 3 });
    for (const { trainedOn, trainingPages, evaluation } of draws) {
      expect(trainingPages).toBe(75);
      expect(evaluation.predictions).toHaveLength(2 * 21);
      expect(evaluation.predictions.filter((p) => trainedOn.includes(p.forum))).toEqual([]);
    }
    expect(figures.thread.recall).toEqual({ mean: 1, deviation: 0 });
  });

  test('draws by its seed alone', async () => {
    const drawn = async (pages, seed) =>
      (await runExperiment(pages, { seed, draws: 3 })).draws.map((draw) => draw.trainedOn);
    const first = await drawn(examples, 1);
    expect(await drawn(examples.toReversed(), 1)).toEqual(first);
    expect(await drawn(examples, 2)).not.toEqual(first);
  });

  test('says how many forums it needs', async () => {
    await expect(runExperiment(examples, { forums: 7 })).rejects.toThrow('one more to test on');
  });
});
