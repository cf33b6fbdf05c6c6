import type { Command } from 'commander';
import { FocusError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import { type MergeProgress, mergeProjects } from '../../engine/api/merge.ts';
import { interruptSignal, print, say } from '../terminal.ts';

async function runMerge(sources: string[], { project, json }: { project: string; json?: boolean }): Promise<void> {
  let withOtherPseudonyms = 0;
  const onProgress = (progress: MergeProgress): void => {
    if (json) print(JSON.stringify(progress));
    if ('problem' in progress) return void say(progress.problem);
    const { source, addedForums, joinedForums, newPosts, keepsPseudonyms, notes } = progress;
    if (!keepsPseudonyms) withOtherPseudonyms++;
    if (json) return;
    const joined = joinedForums > 0 ? `, and ${countOf(joinedForums, 'forum')} that the project had` : '';
    print(`${source}: ${countOf(newPosts, 'new post')}, from ${countOf(addedForums, 'new forum')}${joined}.`);
    for (const note of notes) say(`  ${note}`);
  };
  const { merged, refused } = await mergeProjects(
    { sources, into: project },
    { signal: interruptSignal(), onProgress },
  );
  if (withOtherPseudonyms > 0)
    say(
      `A project has one key for pseudonyms, so its exports name members otherwise than those of ${countOf(withOtherPseudonyms, 'source')}.`,
    );
  if (refused > 0)
    throw new FocusError(`Not merged: ${refused} of ${countOf(merged + refused, 'project')}, as said above.`);
}

export function addCommands(program: Command): void {
  program
    .command('merge')
    .summary('join projects')
    .description('Adds all that some projects hold to another, and leaves them as they are. No post is stored twice.')
    .argument('<source...>', 'project files, or folders of them')
    .requiredOption('--project <file>', 'the project to add them to, made if it is missing')
    .option('--json', 'a line of JSON for each source')
    .addHelpText(
      'after',
      '\nExamples:\n  focus merge ann.focus ben.focus --project team.focus\n  focus merge /mnt/forums --project all.focus',
    )
    .action(runMerge);
}
