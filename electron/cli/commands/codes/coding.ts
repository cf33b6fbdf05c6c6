import { Option } from 'commander';
import { DEFAULT_SAMPLE_POSTS, isFullyCoded, type Sample, STRATA, type Strata } from '../../../../shared/codes.ts';
import { UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import * as api from '../../../engine/api/codes.ts';
import { chooseCode, type Filters } from '../../../engine/api/filters.ts';
import { type Project, withProject } from '../../../engine/api/project.ts';
import { positiveInteger } from '../../arguments.ts';
import { print, say } from '../../terminal.ts';
import { addFilterOptions, searchFrom } from '../corpus/filters.ts';
import type { AddCommand } from './codebook.ts';

interface SampleFlags extends Filters {
  project: string;
  name?: string;
  size: number;
  seed: number;
  stratify?: Strata;
}

interface CoderFlags {
  project: string;
  coder: string;
  sample?: string;
  limit: number;
  json?: boolean;
  none?: boolean;
  note?: string;
}

export const describeSample = ({ name, posts, method }: Sample): string =>
  `The sample "${name}" has ${countOf(posts, 'post')}. ${method}`;

function next(project: Project, { coder, sample, limit, json }: CoderFlags): void {
  const { id, name } = api.chooseSample(project, sample);
  const codes = api.listCodes(project);
  const posts = api.samplePosts(project, id, coder);
  const open = posts.filter((post) => !isFullyCoded(post, codes));
  for (const place of open.slice(0, limit)) {
    const { post, before } = api.postInContext(project, place);
    const context = before && `After ${before.author ?? 'someone'} wrote: ${before.text}\n\n`;
    const text = `${post.id}  ${post.threadTitle} #${post.position}\n\n${context ?? ''}${post.author ?? 'Someone'} wrote: ${post.text}\n`;
    print(json ? JSON.stringify(post) : text);
  }
  say(`Coded in "${name}": ${posts.length - open.length} of ${countOf(posts.length, 'post')}.`);
}

function set(project: Project, post: string, typed: string[], { coder, none, note }: CoderFlags): void {
  if (none && typed.length > 0) throw new UsageError('Name codes, or give --none, but not both.');
  const isCoding = none || typed.length > 0;
  if (!isCoding && note === undefined) throw new UsageError('Name the codes that apply, or give --none or --note.');
  const codeIds = isCoding ? typed.map((name) => chooseCode(project, name).id) : undefined;
  api.codePost(project, { post, coder, note, codeIds });
}

export function addCodingCommands(add: AddCommand): void {
  const byCoder: AddCommand = (...about) => add(...about).requiredOption('--coder <name>', 'who is coding');
  const sample = add('sample [query...]', 'draw a random sample of all posts, or of a search')
    .option('--name <name>', 'what to call it')
    .option('--size <posts>', 'how many posts', positiveInteger, DEFAULT_SAMPLE_POSTS)
    .option('--seed <number>', 'the same seed draws the same posts', positiveInteger, 1)
    .addOption(new Option('--stratify <by>', 'give each board or period its share').choices(STRATA));
  addFilterOptions(sample).action((words: string[], flags: SampleFlags) =>
    withProject(flags.project, 'write', (project) => {
      const { name, size, seed, stratify: strata } = flags;
      const search = searchFrom(project, words.join(' '), flags);
      say(describeSample(api.drawSample(project, { name, size, seed, strata, search })));
    }),
  );
  add('delete-sample <name>', 'delete a sample, and keep the codings of its posts').action(
    (name: string, flags: SampleFlags) =>
      withProject(flags.project, 'write', (project) => {
        const chosen = api.chooseSample(project, name);
        api.removeSample(project, chosen.id);
        say(`Deleted the sample "${chosen.name}".`);
      }),
  );
  byCoder('next', "show a sample's next post that the coder has not coded")
    .option('--sample <name>', 'by default the latest')
    .option('--limit <posts>', 'how many posts', positiveInteger, 1)
    .option('--json', 'the rows of focus export')
    .action((flags: CoderFlags) => withProject(flags.project, 'read', (project) => next(project, flags)));
  byCoder('set <post> [codes...]', 'say which codes apply to a post, by its exported id; the others do not')
    .option('--none', 'no code applies')
    .option('--note <text>', 'a note on the post')
    .action((post: string, codes: string[], flags: CoderFlags) =>
      withProject(flags.project, 'write', (project) => set(project, post, codes, flags)),
    );
  byCoder('undo', "take back the coder's latest change").action((flags: CoderFlags) =>
    withProject(flags.project, 'write', (project) => {
      const post = api.undoCoding(project, flags.coder);
      say(post ? `Took back the latest change to ${post.uid}.` : `${flags.coder} has nothing to take back.`);
    }),
  );
}
