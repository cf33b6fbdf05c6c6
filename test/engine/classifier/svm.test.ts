import { expect, test } from 'vitest';
import { decisionValue, trainLinearSvms } from '../../../electron/engine/classifier/svm.ts';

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
  const model = await trainOne(ROWS, labels, { cost: 100 });
  expect(decisionValue(model, [2, 5])).toBeCloseTo(sign, 1);
  expect(decisionValue(model, [1, 0])).toBeCloseTo(0, 1);
});

const trainOne = async (rows, labels, options = {}) => (await trainLinearSvms([{ ...options, rows, labels }]))[0];

test('a heavier class wins a disputed row', async () => {
  const problem = { rows: [[0], [1], [1], [2]], labels: [false, false, true, true] };
  const [heavy, light] = await trainLinearSvms([5, 0.2].map((positiveWeight) => ({ ...problem, positiveWeight })));
  expect([heavy, light].map((model) => Math.sign(decisionValue(model, [1])))).toEqual([1, -1]);
});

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
