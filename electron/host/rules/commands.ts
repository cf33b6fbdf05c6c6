import { FocusError } from '../../../shared/errors.ts';
import type { Correction, RecipeChange, rulesChannels } from '../../../shared/ipc/rules.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { withoutFragment } from '../../../shared/url.ts';
import { teachLink } from '../../engine/forum/learn/teach-link.ts';
import { reextract } from '../../engine/forum/manage/reextract.ts';
import { parseRecipe, readRecipe, writeRecipe } from '../../engine/forum/recipe/file.ts';
import { getForum } from '../../engine/store/forums.ts';
import type { Commands, Host } from '../context.ts';
import { forumCommands } from '../forums/forum-commands.ts';
import { jobKeyOf } from '../forums/forum-jobs.ts';
import { adopted, recipeOf, urlOn, withEdit } from './edits.ts';
import { copyOf, previewOf, withField } from './shown-page.ts';

const rereadKeyOf = (forumId: number): string => `reread:${forumId}`;

const currentRecipe = ({ project }: Host, forumId: number): Recipe => recipeOf(getForum(project, forumId));

type Revise = (recipe: Recipe) => Recipe;

/** Fetches whatever a correction needs, so that it can then be made at once, on the recipe as it is by then. */
async function prepare(host: Host, forumId: number, correction: Correction): Promise<Revise> {
  switch (correction.kind) {
    case 'pattern':
      return (recipe) => withEdit(recipe, correction);
    case 'link': {
      const { page } = await copyOf(host.fetcher, currentRecipe(host, forumId), correction.page);
      return (recipe) => teachLink(recipe, page, correction.linkUrl, correction.as);
    }
    case 'field': {
      const copy = await copyOf(host.fetcher, currentRecipe(host, forumId), correction.page);
      return (recipe) => withField(recipe, copy, correction.path, correction.as);
    }
    case 'entry': {
      const entryUrl = withoutFragment(urlOn(currentRecipe(host, forumId), correction.address));
      host.fetcher.allow(entryUrl);
      return (recipe) => (recipe.entryUrl === entryUrl ? recipe : { ...recipe, entryUrl, isEntryTaught: true });
    }
    case 'dates':
      return (recipe) => ({ ...recipe, dates: correction.dates });
    case 'parameters':
      return (recipe) => ({ ...recipe, [correction.list]: correction.values });
  }
}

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
  'rules.preview': async ({ forumId, page }, host) => {
    const copy = await copyOf(host.fetcher, currentRecipe(host, forumId), page);
    return previewOf(currentRecipe(host, forumId), copy);
  },
  'rules.correct': async ({ forumId, correction }, host) =>
    change(host, forumId, await prepare(host, forumId, correction)),
  'rules.save': ({ forumId, file }, host) => writeRecipe(file, currentRecipe(host, forumId)),
  'rules.load': ({ forumId, file }, host) => {
    const loaded = readRecipe(file);
    return change(host, forumId, (own) => adopted(own, loaded));
  },
  'rules.reread': ({ forumId }, host) => reread(host, forumId),
  'rules.stopRereading': ({ forumId }, host) => host.jobs.stop(rereadKeyOf(forumId)),
};
