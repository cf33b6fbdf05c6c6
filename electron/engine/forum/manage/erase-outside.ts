import type { FetchedPage } from '../../fetched-page.ts';
import { rewordSamples } from '../../store/code-upkeep.ts';
import { listLabels, loadLabel, saveLabels } from '../../store/labels.ts';
import type { Project } from '../../store/project.ts';
import { allSavedSearches, eraseSearch } from '../../store/saved-searches.ts';
import { plainHostOf } from '../../url/address.ts';
import { type Erasing, pageWithoutErased } from '../ingest/erased/without-erased.ts';

function eraseFromLabels(project: Project, erasing: Erasing): number {
  const host = plainHostOf(erasing.router.recipe.entryUrl);
  const scrubbed = listLabels(project)
    .filter(({ url }) => URL.canParse(url) && plainHostOf(url) === host)
    .flatMap(({ key }) => loadLabel(project, key) ?? [])
    .flatMap((label) => {
      const page = { url: label.url, html: label.html, headers: {}, servedAt: Date.parse(label.labelledAt) };
      const { html } = pageWithoutErased(erasing, page as FetchedPage, label.type === 'thread');
      const title = erasing.erased.text(label.title, 'title');
      return html === label.html && title === label.title ? [] : { ...label, html, title };
    });
  saveLabels(project, scrubbed);
  return scrubbed.length;
}

function eraseSearches(project: Project, { erased }: Erasing, forumId: number | undefined): number {
  const naming = allSavedSearches(project).filter(({ name, search, compared }) => {
    const words = [name, search.query, search.author, ...compared.map(({ label }) => label)];
    return JSON.stringify(erased.data(words)) !== JSON.stringify(words) && forumId === (search.forumId ?? forumId);
  });
  for (const { name } of naming) eraseSearch(project, name);
  return naming.length;
}

/**
 * Takes a forum's erased members out of what belongs to the whole project: labelled pages, saved searches and samples.
 * Gives how many of those named them. `forumId` is undefined in a project that does not hold the forum.
 */
export const eraseOutsideForum = (project: Project, erasing: Erasing, forumId: number | undefined): number =>
  eraseFromLabels(project, erasing) +
  eraseSearches(project, erasing, forumId) +
  rewordSamples(project, (text) => erasing.erased.text(text, 'title'));
