import { expect, test } from 'vitest';
import { trainLinearSvms, weightsOf } from '../../../electron/engine/classifier/svm.ts';
import { score } from '../../../electron/engine/ml/linear.ts';

const ROWS = [
  [0, 0],
  [0, 1],
  [2, 0],
  [2, 1],
];

test.each([
  [[false, false, true, true], 1],
  [[true, true, false, false], -1],
])('finds the widest margin between %j', async (labels, sign) => {
  const weights = weightsOf(['x', 'y'], await trainOne(ROWS, labels));
  expect(score(weights, { x: 2, y: 5 })).toBeCloseTo(sign, 1);
  expect(score(weights, { x: 1, y: 0 })).toBeCloseTo(0, 1);
});

const trainOne = async (rows, labels) => (await trainLinearSvms([{ rows, labels, cost: 100 }]))[0];

test('refuses one class, and features that are no numbers', async () => {
  await expect(trainOne(ROWS, [true, true, true, true])).rejects.toThrow('one against');
  await expect(trainOne([[0], [Number.NaN]], [true, false])).rejects.toThrow('finite features');
});

test("leaves the process's handlers alone, and can be cancelled", async () => {
  const handlers = process.listenerCount('unhandledRejection');
  const labels = [false, false, true, true];
  await trainOne(ROWS, labels);
  expect(process.listenerCount('unhandledRejection')).toBe(handlers);
  await expect(trainLinearSvms([{ rows: ROWS, labels }], AbortSignal.abort())).rejects.toMatchObject({
    name: 'AbortError',
  });
});
