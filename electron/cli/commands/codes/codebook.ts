import type { Command } from 'commander';
import { describeImport, formatKappa } from '../../../../shared/codes.ts';
import { UsageError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import { exportCodings, importCodings } from '../../../engine/api/code-exchange.ts';
import * as api from '../../../engine/api/codes.ts';
import { chooseCode } from '../../../engine/api/filters.ts';
import { type Project, withProject } from '../../../engine/api/project.ts';
import { formatTable, print, say } from '../../terminal.ts';

/** Adds a subcommand that takes `--project`. */
export type AddCommand = (name: string, description: string) => Command;

interface Flags {
  project: string;
  json?: boolean;
  name?: string;
  key?: string;
  description?: string;
  yes?: boolean;
  coder?: string;
  sample?: string;
}

function list(project: Project, { json }: Flags): void {
  const [codes, samples, coders] = [api.codebookOf(project), api.listSamples(project), api.listCoders(project)];
  if (json) print(JSON.stringify({ codes, samples, coders }));
  else if (codes.length === 0) say('The codebook is empty. Begin with: focus codes add NAME');
  else {
    const rows = codes.map(({ key, name, yes, no, tied, applied, description }) => [
      ...[key, name, yes, no, tied],
      ...[applied?.predicted ?? '–', applied?.missing ?? '–', description.replace(/\s+/g, ' ')],
    ]);
    print(formatTable([['key', 'code', 'yes', 'no', 'tied', 'predicted', 'not yet seen', 'description'], ...rows]));
    const drawn = samples.map(({ name, posts, method }) => [name, posts, method]);
    if (drawn.length > 0) print(`\n${formatTable([['sample', 'posts', 'method'], ...drawn])}`);
    if (coders.length > 0) print(`\nCoders: ${coders.join(', ')}`);
  }
}

function save(project: Project, code: Parameters<typeof api.saveCode>[1]): void {
  const { name, key } = api.saveCode(project, code);
  say(`The code "${name}" has the key ${key}.`);
}

function remove(project: Project, typed: string, { yes }: Flags): void {
  const { id, name } = chooseCode(project, typed);
  if (!yes) throw new UsageError(`This deletes "${name}" with all its verdicts and predictions. Add --yes to do so.`);
  api.removeCode(project, id);
  say(`Deleted the code "${name}".`);
}

function agreement(project: Project, { json, sample }: Flags): void {
  const found = api.coderAgreement(project, sample === undefined ? undefined : api.chooseSample(project, sample).id);
  if (json) print(JSON.stringify(found));
  else if (found.pairs.length === 0) say('No post has been coded by two coders.');
  else {
    const pairs = found.pairs.map((pair) => [
      pair.code,
      pair.coders.join(' and '),
      pair.posts,
      pair.agreed,
      formatKappa(pair.kappa),
    ]);
    print(formatTable([['code', 'coders', 'posts', 'agreed', 'kappa'], ...pairs]));
    const rows = found.disagreements.map(({ code, uid, yes, no, excerpt }) => [
      code,
      uid,
      yes.join(', '),
      no.join(', '),
      excerpt,
    ]);
    if (rows.length > 0) print(`\n${formatTable([['code', 'post', 'yes', 'no', 'text'], ...rows])}`);
  }
}

export function addCodebookCommands(add: AddCommand): void {
  const describing = (command: Command): Command =>
    command.option('--key <key>', 'its key in the studio').option('--description <text>', 'when it applies');
  add('list', 'show the codebook, the samples and the coders')
    .option('--json', 'as JSON')
    .action((flags: Flags) => withProject(flags.project, 'read', (project) => list(project, flags)));
  describing(add('add <name>', 'add a code')).action((name: string, { project: file, ...given }: Flags) =>
    withProject(file, 'write', (project) => save(project, { name, ...given })),
  );
  describing(add('edit <code>', "change a code's name, key or description"))
    .option('--name <name>', 'its new name')
    .action((typed: string, { project: file, ...given }: Flags) =>
      withProject(file, 'write', (project) => save(project, { ...chooseCode(project, typed), ...given })),
    );
  add('delete <code>', 'delete a code, with its verdicts and predictions')
    .option('--yes', 'do it')
    .action((typed: string, flags: Flags) =>
      withProject(flags.project, 'write', (project) => remove(project, typed, flags)),
    );
  add('agreement', "give Cohen's kappa for each code and pair of coders, and list their disagreements")
    .option('--sample <name>', 'only on the posts of this sample')
    .option('--json', 'as JSON')
    .action((flags: Flags) => withProject(flags.project, 'read', (project) => agreement(project, flags)));
  add('export <file>', 'write the codebook, samples and codings to a file for another coder')
    .option('--coder <name>', "only this coder's codings")
    .action(async (file: string, flags: Flags) => {
      const count = await withProject(flags.project, 'read', (project) => exportCodings(project, file, flags.coder));
      say(`Exported ${countOf(count, 'coding')} to ${file}.`);
    });
  add('import <file>', "add another coder's file").action(async (file: string, flags: Flags) =>
    say(describeImport(await withProject(flags.project, 'write', (project) => importCodings(project, file)))),
  );
}
