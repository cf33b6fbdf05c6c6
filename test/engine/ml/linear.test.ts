import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit, holdOut, yesOrNo } from '../../../electron/engine/ml/fit.ts';
import { explain, probability, score, softmax } from '../../../electron/engine/ml/linear.ts';

const WEIGHTS = { bias: -1, long: 2, linked: -3 };
const SLIGHT = 1e-6;

test('scores by name, and explains from the most for to the most against', () => {
  expect(score(WEIGHTS, { linked: 1, unknown: 9, long: 0.5 })).toBe(-3);
  expect(probability(WEIGHTS, { long: 0.5 })).toBe(0.5);
  expect(explain(WEIGHTS, { linked: 1, long: 2 }, { linked: 0.5, long: 0 })).toEqual([
    { feature: 'long', weight: 4 },
    { feature: 'linked', weight: -1.5 },
  ]);
  expect(softmax([1000, 1000, -1000])).toEqual([0.5, 0.5, 0]);
});

test('a fit of yes and no gives the observed odds', () => {
  const seen = (long, yes, no) => [yesOrNo({ long }, true, yes), yesOrNo({ long }, false, no)];
  const weights = fit([...seen(0, 1, 3), ...seen(1, 9, 1)], SLIGHT);
  expect(probability(weights, { long: 0 })).toBeCloseTo(0.25, 4);
  expect(probability(weights, { long: 1 })).toBeCloseTo(0.9, 4);
});

test('a fit of choices learns from the differences within each, and any right candidate will do', () => {
  const choice = (level, ...rights) => ({
    candidates: rights.map((isRight, at) => ({ features: { level, first: Number(at === 0) }, isRight })),
  });
  const choices = [...[1, 50, 9].map((level) => choice(level, true, false)), choice(2, false, true)];
  const weights = fit([...choices, choice(3, true, true), choice(4, false, false)], SLIGHT);
  expect(weights.first).toBeCloseTo(Math.log(3), 4);
  expect(weights.level).toBeCloseTo(0, 4);
});

test('a fit of any examples ends at the optimum', () => {
  const value = fc.integer({ min: -10, max: 10 });
  const property = fc.property(fc.array(fc.tuple(value, value, fc.boolean())), (rows) => {
    const weights = fit(rows.map(([a, b, isRight]) => yesOrNo({ a, b }, isRight)));
    const pull = rows.reduce((sum, [a, b, isRight]) => sum + a * (isRight - probability(weights, { a, b })), 0);
    expect(pull).toBeCloseTo(weights.a ?? 0, 4);
  });
  fc.assert(property, { seed: 1 });
});

test('each site is tested once, by a fold that was not trained on it', () => {
  expect(holdOut(['a1', 'b1', 'c1', 'a2'], ([site]) => site, 2)).toEqual([
    { training: ['b1'], test: ['a1', 'c1', 'a2'] },
    { training: ['a1', 'c1', 'a2'], test: ['b1'] },
  ]);
});
