import { expect, test } from 'vitest';
import { codePost } from '../../electron/engine/api/codes.ts';
import { withProject } from '../../electron/engine/api/project.ts';
import { complaintsProject, isComplaint } from '../support/coded-forum.ts';
import { focus } from '../support/command.ts';
import { jsonLines } from '../support/focus.ts';

test('sample, code, apply and export from the command line', async () => {
  const project = complaintsProject();
  project.close();
  async function run(...args) {
    const { status, stdout, stderr } = await focus(...args, '--project', project.file);
    expect(status, stderr).toBe(0);
    return stdout || stderr;
  }
  await run('codes', 'add', 'complaint');
  expect(await run('codes', 'sample', '--size', 30, '--board', 'tools', '--stratify', 'month')).toContain(
    'from 40 posts',
  );
  const [first, ...rest] = jsonLines(await run('codes', 'next', '--coder', 'Ann', '--json', '--limit', 99));
  await run('codes', 'set', first.id, isComplaint(first.text) ? 'Complaint' : '--none', '--coder', 'Ann');
  await withProject(project.file, 'write', (open) => {
    for (const { id, text } of rest) codePost(open, { post: id, coder: 'Ann', codeIds: isComplaint(text) ? [1] : [] });
  });
  expect(jsonLines(await run('codes', 'apply', '--json'))).toMatchObject([{ code: 'complaint', posts: 30 }]);
  const chart = await run('chart', '--per', 'year', '--compare-code', 'complaint:model');
  expect(chart).toContain('complaint (predicted),2024-01-01,2024-12-31,6');
  const rows = jsonLines(await run('export', '--code', 'complaint', '--coded-by', 'either'));
  expect(rows.map(({ text }) => isComplaint(text))).toEqual(Array(20).fill(true));
  expect(rows.filter((row) => row.coded_complaint)).toHaveLength(
    [first, ...rest].filter(({ text }) => isComplaint(text)).length,
  );
});
