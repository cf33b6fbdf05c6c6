import { FocusError } from '../../../../shared/errors.ts';
import type { Evidence } from '../../../../shared/learning.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import type { FetchedPage } from '../../fetched-page.ts';

export interface Learned {
  recipe: Recipe;
  evidence: Evidence;
  /** Every page read, on the path or not. A crawl can take those that its rules match as fetched. */
  pages: FetchedPage[];
}

/** Learning found no forum. It holds what was found, from which the user can teach the rest. */
export class LearningError extends FocusError {
  readonly recipe: Recipe;
  readonly evidence: Evidence;
  readonly pages: FetchedPage[];

  constructor(message: string, found: Learned) {
    super(message);
    this.recipe = found.recipe;
    this.evidence = found.evidence;
    this.pages = found.pages;
  }
}
