import type { Element } from 'domhandler';
import { FocusError } from '../../../../../shared/errors.ts';
import type { PostLayout, PostTemplate } from '../../../../../shared/template.ts';
import { MAX_LAYOUTS } from '../../../../../shared/template.ts';
import { holds } from '../../boxes.ts';
import { BLOCK_TAGS, closest } from '../../dom.ts';
import { findBodies } from '../read/locate.ts';
import { BODY_TAGS, groupsOfAlike, groupsOfRuns, withRun } from './alike.ts';
import type { BodyCandidate, BodyGroup } from './find-bodies.ts';
import { arrange, candidatesAmong } from './find-bodies.ts';
import { fittedJudge } from './judge.ts';
import { learnLayout } from './layout.ts';
import type { Region } from './regions.ts';
import { regionsOf } from './regions.ts';
import type { SampleBox, Survey } from './survey.ts';

export function boxOf(survey: Survey, clicked: Element): SampleBox {
  const boxes = new Map(survey.boxes.map((box) => [box.element, box]));
  const box = boxes.get(closest(clicked, (element) => boxes.has(element)) ?? clicked);
  if (!box) throw new FocusError('That part is not in the page as the site sends it: a script must have added it.');
  return box;
}

/** The regions of the posts that some layouts find on a page, for each layout. */
export function knownRegions(survey: Survey, layouts: PostLayout[]): Map<PostLayout, Region[]> {
  const boxes = new Map(survey.boxes.map((box) => [box.element, box]));
  const regions = new Map<PostLayout, Region[]>();
  for (const [layout, posts] of Map.groupBy(findBodies(survey.page, layouts), (post) => post.layout)) {
    const heads = new Set(posts.map(({ body }) => body));
    const bodies = posts
      .flatMap(({ body }) => boxes.get(body) ?? [])
      .map((box) => (layout.extent === 'run' ? withRun(box, heads) : box));
    regions.set(layout, regionsOf(bodies, [...regions.values()].flat()));
  }
  return regions;
}

/** The bodies that a user means by a click on one's text: the best group of the box that was hit, or of one around it. */
function bodiesAround(clicked: SampleBox): SampleBox[] | undefined {
  const { survey } = clicked;
  const hit = new Set<Element>();
  for (let at: SampleBox | null = clicked; at; at = at.parent) {
    if (!at.isInQuote) hit.add(at.element);
    // A click overrules the scores, so it stands for nothing wider than the first box that the site's template made.
    if (
      !at.isInQuote &&
      at.names &&
      BODY_TAGS.has(at.element.name) &&
      BLOCK_TAGS.has(at.element.name) &&
      at.element.name !== 'p'
    )
      break;
  }
  const isHit = ({ element, run }: SampleBox): boolean =>
    run ? element.parent === clicked.element || run.some((node) => hit.has(node as Element)) : hit.has(element);
  const groups = [...groupsOfAlike([survey]), ...groupsOfRuns([survey])].filter((group) => group.some(isHit));
  return clicked.text > 0 ? fittedJudge('body', candidatesAmong(groups, [survey]))[0]?.bodies : undefined;
}

/** The layouts, with the posts that the user clicked on in place of those that they correct. */
export function teachLayouts(
  template: PostTemplate | null,
  survey: Survey,
  clicked: Element,
): { layouts: PostLayout[]; learned: PostLayout; replaced?: PostLayout } {
  const bodies = bodiesAround(boxOf(survey, clicked));
  if (!bodies) throw new FocusError("That is not the text of a post. Click on the words that a post's author wrote.");
  const old = knownRegions(survey, template?.layouts ?? []);
  const overlaps = ({ body }: Region): boolean => bodies.some((other) => holds(other, body) || holds(body, other));
  const replaced = [...old].find(([, regions]) => regions.some(overlaps))?.[0];
  // Posts with bylines of their own add to those already known. Anything else corrects them.
  const apart = [...old].filter(([, regions]) => !regions.some(overlaps));
  const [{ regions, features }] = candidatesAmong(
    [bodies],
    [survey],
    apart.flatMap(([, known]) => known),
  ) as [BodyCandidate];
  const staying = replaced || (features.hasByline ?? 0) > 0.5 ? apart : [];
  const groups = arrange([...staying.map(([, known]) => known), regions]);
  const groupOf = ([first]: Region[]): BodyGroup =>
    groups.find((group) => group.regions[0]?.body === first?.body) as BodyGroup;
  const own = groupOf(regions);
  const learned = learnLayout(own, groups, [survey.page], fittedJudge);
  learned.isOpening ||= bodies.length === 1 && !!replaced?.isOpening;
  const kept = staying.map(([layout, known]) => ({
    ...layout,
    isOpening: !learned.isOpening && (layout.isOpening || groupOf(known).role === 'opening'),
  }));
  // This page says nothing of a layout that it does not show, such as an opening post's on a later page.
  const unseen = (template?.layouts ?? []).filter(
    (layout) =>
      !old.has(layout) && (layout.isOpening !== learned.isOpening || !layout.isComment !== !learned.isComment),
  );
  const layouts = [...kept, ...unseen, learned].sort((a, b) => Number(b.isOpening) - Number(a.isOpening));
  return { layouts: layouts.slice(0, MAX_LAYOUTS), learned, replaced };
}
