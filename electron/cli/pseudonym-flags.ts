import { type Command, Option } from 'commander';
import type { Review } from '../../shared/pseudonyms.ts';
import { readKeyFile } from '../engine/api/export.ts';
import { repeatable } from './arguments.ts';

export interface PseudonymFlags {
  pseudonymise?: boolean;
  pseudonymize?: boolean;
  keyFile?: string;
  hideName?: string[];
  keepName?: string[];
  dropPermalinks?: boolean;
}

export const addPseudonymOptions = (command: Command, remark: string): Command =>
  command
    .option('--pseudonymise', `replace members' names by pseudonyms ${remark}`)
    .addOption(new Option('--pseudonymize').hideHelp())
    .option('--key-file <file>', "pseudonymise with the secret in this text file instead of the project's own")
    .addOption(repeatable('--hide-name <name>', 'replace this name everywhere, though it is also a word'))
    .addOption(repeatable('--keep-name <name>', 'leave this name in running text, as an ordinary word'))
    .option('--drop-permalinks', 'with pseudonyms, leave out the addresses of posts and threads');

export function pseudonymArgs(flags: PseudonymFlags): Review & { pseudonymise: boolean; key?: string } {
  const key = flags.keyFile === undefined ? undefined : readKeyFile(flags.keyFile);
  return {
    pseudonymise: flags.pseudonymise || flags.pseudonymize || key !== undefined,
    key,
    hideNames: flags.hideName,
    keepNames: flags.keepName,
    dropPermalinks: flags.dropPermalinks,
  };
}
