import type { Command } from 'commander';
import { UsageError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import { chooseForums } from '../../engine/api/choose.ts';
import { setRecipe } from '../../engine/forum/ingest/replan.ts';
import { forumOfUrl, forumWithEntry } from '../../engine/forum/manage/add-forum.ts';
import { reextract } from '../../engine/forum/manage/reextract.ts';
import { readRecipe } from '../../engine/forum/recipe/file.ts';
import { explainUrl } from '../../engine/forum/report/explain.ts';
import { forumCounts } from '../../engine/store/counts.ts';
import { compactProject, listForums, removeForum } from '../../engine/store/forums.ts';
import { type Project, withProject } from '../../engine/store/project.ts';
import { hostOf, parseTypedUrl } from '../../engine/url/url.ts';
import { describeStatus, statusOf } from '../forums/status.ts';
import { bar, progressLine } from '../progress-bar.ts';
import { interruptSignal, print, say } from '../terminal.ts';

interface Flags {
  project: string;
  forum?: string;
  recipe?: string;
  json?: boolean;
  failures?: boolean;
}

function showStatus(project: Project, { json, failures }: Flags): void {
  const statuses = listForums(project).map((forum) => statusOf(project, forum, !!failures));
  if (statuses.length === 0) say('The project holds no forum yet.');
  else
    print(
      json ? statuses.map((status) => JSON.stringify(status)).join('\n') : statuses.map(describeStatus).join('\n\n'),
    );
}

function showWhy(project: Project, url: string): void {
  const isOnHost = ({ entryUrl }: { entryUrl: string | null }): boolean =>
    !!entryUrl && hostOf(entryUrl) === hostOf(url);
  const forum = forumOfUrl(project, url) ?? chooseForums(project, undefined).find(isOnHost);
  if (!forum) return void print('It is on no site that the project crawls.');
  const { reasons, foundOn } = explainUrl(project, forum, url);
  print([...reasons, ...(foundOn ? [`It was found on ${foundOn}.`] : [])].join('\n'));
}

async function reextractForums(project: Project, flags: Flags): Promise<void> {
  const signal = interruptSignal();
  let forums = chooseForums(project, flags.forum);
  if (flags.recipe) {
    const recipe = readRecipe(flags.recipe);
    const forum = forumWithEntry(project, recipe.entryUrl);
    if (!forum || !forums.some(({ id }) => id === forum.id))
      throw new UsageError(`The recipe is for another forum: ${recipe.entryUrl}`);
    setRecipe(project, forum.id, recipe);
    forums = [forum];
  }
  for (const forum of forums) {
    const onProgress = (done: number, total: number): void =>
      progressLine.show(`${bar(done / total)} ${done} of ${total} pages`);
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
  for (const forum of chooseForums(project, name)) {
    const { posts } = forumCounts(project, forum.id);
    removeForum(project, forum.id);
    compactProject(project);
    print(`Removed ${forum.name}, with its ${countOf(posts, 'post')} and its pages.`);
  }
}

export function addCommands(program: Command): void {
  const command = (name: string, summary: string, example: string): Command =>
    program
      .command(name)
      .description(summary)
      .requiredOption('--project <file>', 'the project file')
      .addHelpText('after', `\nExample:\n  focus ${name} ${example}`);

  command('status', 'show what a project holds, also during a crawl', '--project garden.focus --failures')
    .option('--failures', 'list the pages that failed, with their causes')
    .option('--json', 'a line of JSON for each forum')
    .action((flags: Flags) => withProject(flags.project, 'read', (project) => showStatus(project, flags)));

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

  command('remove', 'erase a forum, with its posts, pages and index entries', '2 --project garden.focus')
    .argument('<forum>', 'its number, name or address, as `focus status` shows them')
    .action((name: string, flags: Flags) => withProject(flags.project, 'write', (project) => remove(project, name)));
}
