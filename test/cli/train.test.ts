import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { writeLabelFile } from '../../electron/engine/classifier/labels/label-file.ts';
import { builtInModel } from '../../electron/engine/classifier/page-classifier.ts';
import { adoptModel } from '../../electron/engine/store/models.ts';
import { withProject } from '../../electron/engine/store/project.ts';
import { focus } from '../support/command.ts';
import { demoForum, demoForums } from '../support/demo.ts';
import { swapped, trueLabels } from '../support/labels.ts';
import { scratchFile } from '../support/scratch.ts';

function labelFile(labels) {
  const file = scratchFile('labels.json');
  writeLabelFile(file, labels);
  return file;
}

test('a label file and a project train alike, and the labels come out as they went in', async () => {
  const file = labelFile(await trueLabels(await demoForums()));
  const [project, copy] = [scratchFile('p.focus'), scratchFile('copy.json')];
  const fromFile = await focus('train', file);
  expect(fromFile.stdout).toMatch(/^Trained on 80 labelled pages\.\nWith each forum left out in turn, [\d.]+%/);
  expect((await focus('train', file, '--project', project)).stdout).toBe(fromFile.stdout);
  await focus('train', '--project', project, '--save-labels', copy);
  const labelsIn = (path) => new Set(JSON.parse(fs.readFileSync(path, 'utf8')).labels);
  expect(labelsIn(copy)).toEqual(labelsIn(file));
});

test('the adopted model classifies pages until it is reset', async () => {
  const forums = await demoForums();
  const project = scratchFile('p.focus');
  const typeSeen = async () =>
    JSON.parse((await focus('inspect', forums[0].sampleThreadUrl, '--project', project, '--delay', 0)).stdout).type;
  await focus('train', labelFile(swapped(await trueLabels(forums))), '--project', project, '--adopt');
  expect(await typeSeen()).toBe('index');
  await focus('train', '--project', project, '--reset');
  expect(await typeSeen()).toBe('thread');
});

// Learning can overrule a wrong model, so a model that cannot be used at all is what shows that it is asked.
test.each(['entry', 'learn', 'crawl'])('%s asks for the adopted model', async (command) => {
  const forum = await demoForum();
  const project = scratchFile('p.focus');
  const stale = { model: { ...builtInModel(), featureVersion: 0 }, withBuiltIn: false, examples: [] };
  await withProject(project, 'create', (opened) => adoptModel(opened, stale));
  const { status, stderr } = await focus(command, forum.entryUrl, '--project', project, '--delay', 0);
  expect([status, stderr]).toEqual([1, expect.stringContaining('focus train --reset')]);
});

test('too few labels get advice, and nothing is adopted', async () => {
  const file = labelFile(await trueLabels([await demoForum()], 2));
  const { status, stdout, stderr } = await focus('train', file, '--project', scratchFile('p.focus'), '--adopt');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('too few to train on. Label at least 2 more index pages');
  expect((await focus('train', file, '--adopt')).status).toBe(2);
});

test('evaluate runs all four experiments, and leaves out a forum that is gone', async () => {
  const [tables, slugs, gone] = await demoForums({ posts: 300 });
  const file = labelFile(await trueLabels([tables, slugs, gone]));
  await gone.close();
  const { status, stdout, stderr } = await focus('evaluate', file, '--draws', 2, '--delay', 0, '--format', 'csv');
  expect(status).toBe(0);
  expect(stderr).toContain(`${new URL(gone.origin).host} is left out.`);
  const rows = parse(stdout, { columns: true });
  const value = (subject, measure) =>
    Number(rows.find((row) => row.subject === subject && row.measure === measure).value);
  const host = new URL(tables.origin).host;
  expect(value('2', 'thread precision')).toBeGreaterThan(0.5);
  expect([value(host, 'starts'), value(host, 'discovery'), value(host, 'keyword guess')]).toEqual([2, 1, 1]);
  expect(value(host, 'requests')).toBeLessThan(100);
  const threadPages = tables.truth.threads().reduce((sum, thread) => sum + thread.pageUrls.length, 0);
  expect(value(host, 'rules thread pages')).toBe(threadPages);
  expect(value(host, 'breadth-first per page')).toBeGreaterThan(2 * value(host, 'rules per page'));
});

test('the same seed gives the same figures', async () => {
  const file = labelFile(await trueLabels(await demoForums()));
  const run = async () => (await focus('evaluate', file, '--only', 'classifiers', '--draws', 2, '--seed', 5)).stdout;
  const first = await run();
  expect(first.match(/^\d /gm)).toHaveLength(4);
  expect(await run()).toBe(first);
});
