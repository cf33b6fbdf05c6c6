import { FocusError } from '../../shared/errors.ts';
import type { RecipeChange, rulesChannels } from '../../shared/ipc/rules.ts';
import type { Recipe } from '../../shared/recipe.ts';
import { getForum } from '../engine/api/forums.ts';
import { adopted, markTemplateSupplied, parseRecipe, readRecipe, writeRecipe } from '../engine/api/recipes.ts';
import { reextract } from '../engine/api/reextract.ts';
import { recipeOf } from '../engine/api/rules/edits.ts';
import type { Revise } from '../engine/api/rules/teacher.ts';
import type { Commands, Host } from './context.ts';
import { forumCommands } from './forums/forum-commands.ts';
import { jobKeyOf } from './forums/forum-jobs.ts';

const rereadKeyOf = (forumId: number): string => `reread:${forumId}`;

const currentRecipe = ({ project }: Host, forumId: number): Recipe => recipeOf(getForum(project, forumId));

async function change(host: Host, forumId: number, revise: Revise): Promise<RecipeChange> {
  await host.jobs.stop(rereadKeyOf(forumId));
  const before = currentRecipe(host, forumId);
  const after = parseRecipe(revise(before));
  await forumCommands['forums.setRecipe']({ forumId, recipe: after }, host);
  return { before, after };
}

function reread(host: Host, forumId: number): Promise<{ pages: number; unreadable: number } | null> {
  const requireIdle = (): void => {
    if (host.jobs.isRunning(jobKeyOf(forumId))) {
      throw new FocusError('Stored posts cannot be read again while the forum is being crawled. Pause it first.');
    }
  };
  requireIdle();
  return host.jobs.run(rereadKeyOf(forumId), async (signal) => {
    const onProgress = (done: number, total: number): void => {
      requireIdle();
      host.emit('rules.rereading', { forumId, share: done / total }, forumId);
    };
    try {
      return await reextract(host.project, forumId, { signal, onProgress });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      host.forums.statuses.announce(forumId);
    }
  });
}

export const rulesCommands: Commands<typeof rulesChannels> = {
  'rules.preview': ({ forumId, page }, host) => host.teacher.preview(() => currentRecipe(host, forumId), page),
  'rules.correct': async ({ forumId, correction }, host) =>
    change(host, forumId, await host.teacher.prepare(currentRecipe(host, forumId), correction)),
  'rules.save': ({ forumId, file }, host) => writeRecipe(file, currentRecipe(host, forumId)),
  'rules.load': ({ forumId, file }, host) => {
    const loaded = readRecipe(file);
    markTemplateSupplied(host.project, forumId);
    return change(host, forumId, (own) => adopted(own, loaded));
  },
  'rules.reread': ({ forumId }, host) => reread(host, forumId),
  'rules.stopRereading': ({ forumId }, host) => host.jobs.stop(rereadKeyOf(forumId)),
};
