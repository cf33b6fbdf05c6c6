import type { Command } from 'commander';
import { countOf } from '../../../shared/format.ts';
import type { Forum } from '../../../shared/forum.ts';
import { parseTypedUrl } from '../../engine/api/basics.ts';
import { chooseForums } from '../../engine/api/choose.ts';
import { eraseForum, finishErasing, forumCounts, listForums } from '../../engine/api/forums.ts';
import { type Project, withProject } from '../../engine/api/project.ts';
import { readRecipe, replaceRecipe } from '../../engine/api/recipes.ts';
import { reextract } from '../../engine/api/reextract.ts';
import { forumNear, statusOf, storedAgreement, why } from '../../engine/api/status.ts';
import { describeStatus } from '../forums/status.ts';
import { bar, progressLine } from '../progress-bar.ts';
import { addQueueOption } from '../queue/queue-flag.ts';
import { showQueue } from '../queue/queue-status.ts';
import { interruptSignal, print, say } from '../terminal.ts';

interface Flags {
  project: string;
  forum?: string;
  recipe?: string;
  json?: boolean;
  failures?: boolean;
}

function showStatus(project: Project, { json, failures }: Flags): void {
  const statuses = listForums(project).map((forum) => ({
    ...statusOf(project, forum, !!failures),
    agreement: storedAgreement(project, forum),
  }));
  if (statuses.length === 0) say('The project holds no forum yet.');
  else
    print(
      json ? statuses.map((status) => JSON.stringify(status)).join('\n') : statuses.map(describeStatus).join('\n\n'),
    );
}

function showWhy(project: Project, url: string): void {
  const forum = forumNear(project, url);
  if (!forum) return void print('It is on no site that the project crawls.');
  const { reasons, foundOn } = why(project, forum, url);
  print([...reasons, ...(foundOn ? [`It was found on ${foundOn}.`] : [])].join('\n'));
}

async function reextractForums(project: Project, flags: Flags): Promise<void> {
  const signal = interruptSignal();
  let forums = chooseForums(project, flags.forum);
  if (flags.recipe) forums = [replaceRecipe(project, forums, readRecipe(flags.recipe))];
  for (const forum of forums) {
    const onProgress = (done: number, total: number): void =>
      progressLine.show(`${bar(done / total)} ${done} of ${countOf(total, 'page')}`);
    const { pages, unreadable } = await reextract(project, forum.id, { signal, onProgress }).finally(() =>
      progressLine.clear(),
    );
    print(
      `${forum.name}: ${countOf(forumCounts(project, forum.id).posts, 'post')}, after reading ${countOf(pages, 'stored page')}.`,
    );
    if (unreadable > 0)
      say(`Warning: ${countOf(unreadable, 'page')} gave no posts this time, and kept those read before.`);
  }
}

function remove(project: Project, name: string): void {
  const wasUnfinished = finishErasing(project);
  if (wasUnfinished) print('The text of the forum that was removed earlier has now left the file.');
  let forums: Forum[] = [];
  try {
    forums = chooseForums(project, name);
  } catch (error) {
    // That forum may be the one that is named.
    if (!wasUnfinished) throw error;
  }
  for (const forum of forums) {
    const { posts } = forumCounts(project, forum.id);
    const labelled = eraseForum(project, forum.id);
    print(
      `Removed ${forum.name}, with its ${countOf(posts, 'post')} and its pages${labelled > 0 ? `, except for ${countOf(labelled, 'labelled page')}: delete the labels in the studio` : ''}.`,
    );
  }
}

export function addCommands(program: Command): void {
  const command = (name: string, summary: string, example: string): Command =>
    program
      .command(name)
      .description(summary)
      .requiredOption('--project <file>', 'the project file')
      .addHelpText('after', `\nExample:\n  focus ${name} ${example}`);

  const status = command(
    'status',
    'show what a project holds, also during a crawl',
    '--project garden.focus --failures',
  )
    .option('--failures', 'list the pages and files that failed, with their causes; of a queue, only the failed jobs')
    .option('--json', 'a line of JSON for each forum, or each job');
  addQueueOption(status, 'show the jobs in this Redis instead').action((flags: Flags & { queue?: string }) =>
    flags.queue === undefined
      ? withProject(flags.project, 'read', (project) => showStatus(project, flags))
      : showQueue(flags.queue, flags),
  );

  command('why', 'say why a URL was or was not fetched', 'https://forum.example.org/t/roses/12 --project garden.focus')
    .argument('<url>', 'any URL', parseTypedUrl)
    .action((url: string, flags: Flags) => withProject(flags.project, 'read', (project) => showWhy(project, url)));

  command(
    'reextract',
    'read the posts out of the stored pages again, with no request',
    '--project garden.focus --recipe mended.json',
  )
    .option('--forum <name>', 'only this forum: its number, name or address')
    .option('--recipe <file>', 'first give the forum this recipe')
    .action((flags: Flags) => withProject(flags.project, 'write', (project) => reextractForums(project, flags)));

  command('remove', 'erase a forum, with its posts, pages, files and index entries', '2 --project garden.focus')
    .argument('<forum>', 'its number, name or address, as `focus status` shows them')
    .action((name: string, flags: Flags) => withProject(flags.project, 'write', (project) => remove(project, name)));
}
