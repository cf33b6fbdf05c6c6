import { expect, onTestFinished, test } from 'vitest';
import { modelInUse } from '../../../../electron/engine/classifier/labels/model-in-use.ts';
import { reportOnTraining } from '../../../../electron/engine/classifier/labels/report.ts';
import { builtInModel } from '../../../../electron/engine/classifier/page-classifier.ts';
import { deleteLabel, saveLabels } from '../../../../electron/engine/store/labels.ts';
import { adoptedModel, adoptModel } from '../../../../electron/engine/store/models.ts';
import { openProject } from '../../../../electron/engine/store/project.ts';
import { demoForum, demoForums } from '../../../support/demo.ts';
import { swapped, trueLabels } from '../../../support/labels.ts';
import { scratchFile } from '../../../support/scratch.ts';

const ALONE = { withBuiltIn: false };

test('five labelled forums give a model that is right on a forum left out', async () => {
  const { trained, comparison, advice } = await reportOnTraining(await trueLabels(await demoForums()), null, ALONE);
  expect(trained.model.trainedOn).toEqual({ pages: 80, forums: 5 });
  expect(comparison.trained.predictions).toHaveLength(80);
  expect(comparison.trained.accuracy).toBeGreaterThan(0.75);
  expect(advice).toEqual([]);
});

test('neither the new nor the adopted model is judged on a forum that it has seen', async () => {
  const [first, second] = await demoForums();
  // Each forum contradicts the other, so only a model that has seen a forum can be right about it.
  const labels = [...(await trueLabels([first])), ...swapped(await trueLabels([second]))];
  const { trained: adopted } = await reportOnTraining(labels, null, ALONE);
  const { comparison } = await reportOnTraining(labels, adopted, ALONE);
  expect(comparison.trained.accuracy).toBeLessThan(0.5);
  expect(comparison.inUse.confusion).toEqual(comparison.trained.confusion);
});

test('too few labels get advice, and no figure', async () => {
  const labels = await trueLabels([await demoForum()], 3);
  const alone = await reportOnTraining(labels, null, ALONE);
  expect(alone).toMatchObject({ trained: null, comparison: null });
  expect(alone.advice[0]).toBe('Label at least 1 more index page, 2 more thread pages and 2 more “other” pages.');
  expect(alone.advice[1]).toContain('in 1 more forum');
  const together = await reportOnTraining(labels, null, { withBuiltIn: true });
  expect(together.trained.model.trainedOn.pages).toBe(builtInModel().trainedOn.pages + 10);
  expect(together.comparison).toBeNull();
});

test('a model from other features is trained again from the saved pages, with the sites gone', async () => {
  const forums = await demoForums();
  const labels = await trueLabels(forums);
  await Promise.all(forums.map((forum) => forum.close()));
  const project = openProject(scratchFile('p.focus'), 'create');
  onTestFinished(() => project.close());
  expect(await modelInUse(project)).toBe(builtInModel());

  saveLabels(project, labels);
  const { trained } = await reportOnTraining(labels, null, ALONE);
  const stale = { ...trained, model: { ...trained.model, featureVersion: 0, index: { weights: [1], bias: 0 } } };
  adoptModel(project, stale);
  const model = await modelInUse(project);
  expect(model).toEqual(trained.model);
  expect(adoptedModel(project).model.featureVersion).toBe(model.featureVersion);

  adoptModel(project, stale);
  for (const { key } of labels) deleteLabel(project, key);
  await expect(modelInUse(project)).rejects.toMatchObject({ code: 'model-outdated' });
});
