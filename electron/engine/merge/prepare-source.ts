// Changes the working copy of a source, so that it can be compared with the project, and holds nobody who was erased there.
import { isDeepStrictEqual } from 'node:util';
import { countOf } from '../../../shared/format.ts';
import { hasRules } from '../../../shared/forum.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { routerOf } from '../forum/ingest/context.ts';
import { Erased } from '../forum/ingest/erased/erased.ts';
import { setRecipe } from '../forum/ingest/replan.ts';
import { eraseAsPlanned, planByMarks } from '../forum/manage/erase-member.ts';
import { eraseOutsideForum } from '../forum/manage/erase-outside.ts';
import { listSamples } from '../store/codings.ts';
import { pseudonymKey } from '../store/corpus-exports.ts';
import { erasedMarks, forumsWithErasures, saveErasedMarks } from '../store/erasures.ts';
import { getForum, removeForum } from '../store/forums.ts';
import { dropHeldPages, heldPages } from '../store/held-pages.ts';
import { listLabels } from '../store/labels.ts';
import type { Join } from '../store/merge/forums.ts';
import type { Project } from '../store/project.ts';
import { allSavedSearches } from '../store/saved-searches.ts';
import type { Matching } from './match-forums.ts';

/** What a recipe does, without the figures of its learning. */
const effectOf = ({ rules, never, template }: Recipe): unknown => [
  Object.values(rules).map(({ patterns, exclude }) => [patterns, exclude]),
  [never, template?.layouts, template?.custom],
];

/** Pages, boards and threads are known by keys that the rules give, so both sides need the same rules. */
function adoptRules(source: Project, { own, theirs }: Join): string[] {
  if (!hasRules(own)) return [];
  setRecipe(source, theirs.id, own.recipe);
  if (!theirs.recipe || isDeepStrictEqual(effectOf(own.recipe), effectOf(theirs.recipe))) return [];
  return [`${own.name} has other rules in the source. The project's stay, and no post is read again.`];
}

function eraseAsInProject(project: Project, source: Project, { own, theirs }: Join): string[] {
  const known = new Set(erasedMarks(source, theirs.id).map(({ digest }) => digest));
  const secret = pseudonymKey(project).toString('hex');
  const marks = erasedMarks(project, own.id).filter(({ digest }) => !known.has(digest));
  if (marks.length === 0) return [];
  saveErasedMarks(
    source,
    theirs.id,
    marks.map((mark) => ({ ...mark, secret: mark.secret ?? secret })),
  );
  const plan = planByMarks(source, getForum(source, theirs.id));
  eraseAsPlanned(source, plan);
  const { posts } = plan.summary;
  return posts > 0
    ? [`Left out: ${countOf(posts, 'post')} of members who were erased from ${own.name}. The source still holds them.`]
    : [];
}

/** Labelled pages, saved searches and samples may name a member of a forum that the source does not hold. */
function eraseFromStudies(project: Project, source: Project, { joins }: Matching): string[] {
  if ([listLabels, allSavedSearches, listSamples].every((list) => list(source).length === 0)) return [];
  let count = 0;
  for (const id of forumsWithErasures(project).filter((one) => joins.every(({ own }) => own.id !== one))) {
    const erasing = { erased: Erased.in(project, id) as Erased, router: routerOf(getForum(project, id)) };
    count += eraseOutsideForum(source, erasing, undefined);
  }
  return count > 0
    ? [`Erased members were taken out of ${count} of the source's labelled pages, saved searches and samples.`]
    : [];
}

/** Gives notes on what it has left out. */
export function prepareSource(project: Project, source: Project, matching: Matching): string[] {
  return source.transaction(() => {
    for (const { id } of matching.theirBlanks) removeForum(source, id);
    const notes = matching.joins.flatMap((join) => {
      const held = heldPages(source, join.theirs.id).length;
      dropHeldPages(source, join.theirs.id);
      return [
        ...(held > 0
          ? [
              `The source held back changes on ${countOf(held, 'page')} of ${join.own.name}. They are fetched and judged anew.`,
            ]
          : []),
        ...adoptRules(source, join),
        ...eraseAsInProject(project, source, join),
      ];
    });
    return [...notes, ...eraseFromStudies(project, source, matching)];
  });
}
