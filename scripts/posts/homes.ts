import type { AnyNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { maximum, sum } from '../../electron/engine/numbers.ts';
import { holds } from '../../electron/engine/page/boxes.ts';
import { UNREAD_TAGS } from '../../electron/engine/page/dom.ts';
import type { Page } from '../../electron/engine/page/parse.ts';
import { heaviest, possibleBodies } from '../../electron/engine/page/posts/learn/find-bodies.ts';
import type { SampleBox, Survey } from '../../electron/engine/page/posts/learn/survey.ts';
import { isLoose } from '../../electron/engine/page/posts/learn/survey.ts';
import type { TruePage, TruePost } from './truth.ts';
import { bare } from './truth.ts';

/** A post is known by its first and last letters, between which quotes may stand. */
const END_LENGTH = 12;
/** A group is a markup of posts if this share of it are true posts. */
const LEAST_PRECISION = 0.6;
const NEARLY_AS_GOOD = 0.95;
const LABEL_SLIPS = 1.5;

/** The elements that are true bodies, with their posts where those are known. */
export type Homes = Map<Element, { post: TruePost | undefined; isRun: boolean }>;

export const wordsIn = (body: SampleBox, isLeftOut: (element: Element) => boolean = () => false): string => {
  const write = (node: AnyNode): string =>
    isText(node)
      ? node.data
      : isTag(node) && !isLeftOut(node) && !UNREAD_TAGS.has(node.name)
        ? node.children.map(write).join('')
        : '';
  return bare((body.run ?? body.element.children).map(write).join(''));
};

interface Match {
  group: SampleBox[];
  posts: (TruePost | undefined)[];
  /** The posts that it holds whole, less half for each member that is none. */
  worth: number;
  /** The letters of its posts' bodies, over the posts' own. */
  looseness: number;
}

function match(group: SampleBox[], postsOf: (survey: Survey) => TruePost[]): Match | undefined {
  const members = new Set(group.map(({ element }) => element));
  const taken = new Set<TruePost | undefined>();
  const texts = group.map((body) => wordsIn(body, (element) => members.has(element)));
  const posts = group.map((body, at) => {
    const text = texts[at] ?? '';
    const isShown = ({ words }: TruePost): boolean =>
      words === ''
        ? text === ''
        : text.length >= 0.9 * words.length &&
          text.includes(words.slice(0, END_LENGTH)) &&
          text.includes(words.slice(-END_LENGTH));
    const post = postsOf(body.survey).find((one) => !taken.has(one) && isShown(one));
    taken.add(post);
    return post;
  });
  const found = posts.filter((post) => post?.words).length;
  const strays = posts.filter((post) => !post).length;
  if (found === 0 || found < LEAST_PRECISION * (found + strays) || group.every(({ isInQuote }) => isInQuote))
    return undefined;
  const looseness =
    sum(texts.map((text, at) => (posts[at] ? text.length : 0))) / sum(posts.map((post) => post?.words.length ?? 0));
  return { group, posts, worth: found - strays / 2, looseness };
}

/** Takes markups one after another. Each time, the tightest wins among those worth `share` of the best. */
function explain(
  surveys: Survey[],
  all: SampleBox[][],
  truth: Map<Page, TruePage>,
  share: number,
): { homes: Homes; worth: number } {
  const homes: Homes = new Map();
  const found = new Set<TruePost | undefined>();
  const postsOf = ({ page }: Survey): TruePost[] => truth.get(page)?.posts.filter((post) => !found.has(post)) ?? [];
  let [groups, worth] = [all, 0];
  while (surveys.flatMap(postsOf).some(({ words }) => words)) {
    const matches = heaviest(groups).flatMap((group) => match(group, postsOf) ?? []);
    const good = matches.filter((one) => one.worth >= share * maximum(matches.map((other) => other.worth)));
    const [tightest] = good.toSorted((a, b) => a.looseness - b.looseness);
    if (!tightest) break;
    // The best of the tightest one's kind is wanted, and a paragraph is as tight as its body where every sample has just one.
    const textOfPost = new Map(tightest.posts.map((post, at) => [post, tightest.group[at]?.text]));
    const kin = matches.filter(
      ({ posts, group }) =>
        posts.every((post, at) => !post || (textOfPost.get(post) ?? group[at]?.text) === group[at]?.text) &&
        posts.some((post) => post && textOfPost.has(post)),
    );
    const tied = kin.filter((one) => one.worth === maximum(kin.map((other) => other.worth)));
    const winners = tied.some(({ group }) => !group.every(isLoose))
      ? tied.filter(({ group }) => !group.every(isLoose))
      : tied;
    for (const { group, posts } of winners) {
      for (const [at, body] of group.entries()) homes.set(body.element, { post: posts[at], isRun: !!body.run });
      for (const post of posts) found.add(post);
    }
    worth += winners[0]?.worth ?? 0;
    const byPage = Map.groupBy(
      winners.flatMap(({ group }) => group),
      ({ survey }) => survey,
    );
    groups = groups.filter((group) =>
      group.every((body) => !byPage.get(body.survey)?.some((other) => holds(other, body) || holds(body, other))),
    );
  }
  return { homes, worth };
}

/** Finds the bodies by the truth. Elements that hold nothing but a body count as bodies too. */
export function findHomes(surveys: Survey[], truth: Map<Page, TruePage>): Homes {
  const groups = possibleBodies(surveys);
  const [tight, wide] = [explain(surveys, groups, truth, 0.5), explain(surveys, groups, truth, 1)];
  // A label may be off in a post or two, which is no reason for a wider body.
  return tight.worth >= NEARLY_AS_GOOD * wide.worth - LABEL_SLIPS ? tight.homes : wide.homes;
}
