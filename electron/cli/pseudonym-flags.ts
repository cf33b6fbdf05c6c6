import { type Command, Option } from 'commander';
import { readKeyFile } from '../engine/api/export.ts';

export type PseudonymFlags = { pseudonymise?: boolean; pseudonymize?: boolean; keyFile?: string };

export const addPseudonymOptions = (command: Command, remark: string): Command =>
  command
    .option('--pseudonymise', `replace members' names by pseudonyms ${remark}`)
    .addOption(new Option('--pseudonymize').hideHelp())
    .option('--key-file <file>', "pseudonymise with the secret in this text file instead of the project's own");

export function pseudonymArgs(flags: PseudonymFlags): { pseudonymise: boolean; key?: string } {
  const key = flags.keyFile === undefined ? undefined : readKeyFile(flags.keyFile);
  return { pseudonymise: flags.pseudonymise || flags.pseudonymize || key !== undefined, key };
}
