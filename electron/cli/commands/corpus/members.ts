import { type Command, Option } from 'commander';
import { agreeing, countOf } from '../../../../shared/format.ts';
import {
  type Contact,
  MEMBER_ORDERS,
  type MemberOrder,
  type MemberPage,
  yearsActive,
} from '../../../../shared/members.ts';
import { chooseForums } from '../../../engine/api/choose.ts';
import { doubtfulNames, listMembers, memberPage, membersCalled } from '../../../engine/api/members.ts';
import { type Project, withProject } from '../../../engine/api/project.ts';
import { positiveInteger } from '../../arguments.ts';
import { formatTable, print, say } from '../../terminal.ts';

interface MembersFlags {
  project: string;
  forum?: string;
  order: MemberOrder;
  limit: number;
  doubtful?: boolean;
  json?: boolean;
}

function contactTable(heading: string, contacts: Contact[]): string[] {
  const rows = contacts.map(({ name, nested, quotes, mentions, opener }) => [name, nested, quotes, mentions, opener]);
  return rows.length > 0 ? [formatTable([[heading, 'nested', 'quotes', 'mentions', 'opener'], ...rows])] : [];
}

function describe(page: MemberPage, limit: number): string {
  const facts = [
    `${page.name} (${page.accountId === null ? 'a guest' : page.profileUrl}), ${page.forum}`,
    `${countOf(page.posts, 'post')} in ${countOf(page.threads, 'thread')}, of which they began ${page.threadsStarted}`,
    page.years.map(([year, posts]) => `${year}: ${posts}`).join('  '),
  ];
  const tables = [
    contactTable('answers', page.answers.slice(0, limit)),
    contactTable('answered by', page.answeredBy.slice(0, limit)),
  ];
  return [facts.join('\n'), ...tables.flat()].join('\n\n');
}

/** Prints a line of JSON for each item, or else the text. */
function report(items: object[], { json }: MembersFlags, text: string): void {
  if (json) for (const item of items) print(JSON.stringify(item));
  else if (items.length > 0) print(text);
}

function showDoubtful(project: Project, flags: MembersFlags): void {
  const names = doubtfulNames(project);
  const rows = names.map(({ name, posts, isReplaced, example }) => [
    name,
    posts,
    isReplaced ? 'replaced' : 'left',
    example,
  ]);
  report(names, flags, formatTable([['name', 'posts', 'in text', 'example'], ...rows]));
  say(
    names.length > 0
      ? 'To decide otherwise, give an export --hide-name NAME or --keep-name NAME.'
      : 'No name is in doubt.',
  );
}

function showList(project: Project, forumId: number | undefined, flags: MembersFlags): void {
  const all = listMembers(project, { forumId, order: flags.order });
  const shown = all.slice(0, flags.limit);
  const rows = shown.map((each) => [each.name, each.posts, each.threadsStarted, yearsActive(each), each.forum]);
  report(shown, flags, formatTable([['name', 'posts', 'threads begun', 'years', 'forum'], ...rows]));
  if (all.length === 0) say('No post names its author.');
  if (shown.length < all.length)
    say(
      `${agreeing(shown.length, 'This is', 'These are')} ${shown.length} of ${countOf(all.length, 'member')}. Raise --limit for more.`,
    );
}

function show(project: Project, name: string | undefined, flags: MembersFlags): void {
  const forumId = flags.forum === undefined ? undefined : chooseForums(project, flags.forum)[0]?.id;
  if (flags.doubtful) showDoubtful(project, flags);
  else if (name === undefined) showList(project, forumId, flags);
  else {
    const pages = membersCalled(project, forumId, name).flatMap(({ id }) => memberPage(project, forumId, id) ?? []);
    report(pages, flags, pages.map((page) => describe(page, flags.limit)).join('\n\n'));
  }
}

export function addCommands(program: Command): void {
  program
    .command('members')
    .description('list who has posted, or show whom one member answers and is answered by')
    .argument('[name]', "a member's name or id")
    .requiredOption('--project <file>', 'the project file')
    .option('--forum <name>', 'only this forum: its number, name or address')
    .addOption(new Option('--order <order>', 'what to list them by').choices(MEMBER_ORDERS).default('posts'))
    .option('--limit <count>', 'the most rows of a list', positiveInteger, 20)
    .option('--doubtful', 'list the names that pseudonymising may mistake for ordinary words, or the reverse')
    .option('--json', 'a line of JSON for each')
    .addHelpText(
      'after',
      `
Examples:
  focus members --project garden.focus
  focus members "Ann Lee" --project garden.focus
  focus export --project garden.focus --what network --out replies.gexf --pseudonymise`,
    )
    .action((name: string | undefined, flags: MembersFlags) =>
      withProject(flags.project, 'read', (project) => show(project, name, flags)),
    );
}
