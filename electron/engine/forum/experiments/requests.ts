import { type RequestLine, STRATEGIES, type Strategy } from '../../../../shared/forum.ts';
import type { PageModel } from '../../../../shared/model.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import type { Source } from '../../sources/source.ts';
import { insertForum, updateForum } from '../../store/forums.ts';
import { withProject } from '../../store/project.ts';
import { withScratchFile } from '../../store/scratch-project.ts';
import { crawlForum } from '../crawl/crawl-forum.ts';
import { Router } from '../recipe/router.ts';
import { type ExperimentResult, ratio } from './result.ts';

interface RequestOptions {
  source: Source;
  model: PageModel;
  /** For each strategy. */
  maxPages: number;
  signal: AbortSignal;
}

export const REQUESTS_TABLE: Pick<ExperimentResult, 'title' | 'columns'> = {
  title: 'Requests for each distinct thread page, by the rules and breadth-first',
  columns: ['forum', ...STRATEGIES.flatMap((name) => [`${name} requests`, `${name} thread pages`, `${name} per page`])],
};

/** A real crawl, into a project that is thrown away. */
async function trialCrawl(
  recipe: Recipe,
  strategy: Strategy,
  { source, ...options }: RequestOptions,
): Promise<(number | null)[]> {
  const router = new Router(recipe);
  const threadPages = new Set<string>();
  const onRequest = ({ url, error }: RequestLine): void => {
    const route = error === null ? router.route(url) : null;
    if (route?.kind === 'thread') threadPages.add(route.key);
  };
  const { requests } = await withScratchFile((file) =>
    withProject(file, 'create', (project) => {
      const { id } = insertForum(project, recipe.entryUrl);
      updateForum(project, id, { recipe, entryUrl: recipe.entryUrl, strategy, state: 'ready' });
      return crawlForum(project, source, id, { ...options, mode: 'crawl', onRequest });
    }),
  );
  return [requests, threadPages.size, ratio(requests, threadPages.size)];
}

export async function measureRequests(recipe: Recipe, options: RequestOptions): Promise<(number | null)[]> {
  const cells: (number | null)[] = [];
  for (const strategy of STRATEGIES) cells.push(...(await trialCrawl(recipe, strategy, options)));
  return cells;
}
