import type { Erasure } from '../../../../shared/erasure.ts';
import type { Forum } from '../../../../shared/forum.ts';
import { lettersOf } from '../../page/posts/read/title.ts';
import { dropStrayCaptures } from '../../store/captures.ts';
import { dropCodingsOfDeletedPosts } from '../../store/code-upkeep.ts';
import { postTotal } from '../../store/corpus-exports.ts';
import { markErasing } from '../../store/erased-text.ts';
import * as store from '../../store/erasures.ts';
import { eraseFilesNaming, eraseFilesOfAuthor } from '../../store/files.ts';
import { loadSkippedLinks, saveSkippedLinks, updateForum } from '../../store/forums.ts';
import { dropMembersWithoutPosts } from '../../store/members.ts';
import { nameEvidence } from '../../store/name-evidence.ts';
import { deletePost, indexInThread, postsOfThread } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { repackPages } from '../../store/repack-pages.ts';
import { purgeIndex } from '../../store/search-index.ts';
import { listThreadUrls, threadById } from '../../store/threads.ts';
import { plainName, wordsOfName } from '../../text/name-finder.ts';
import { isMadeOfCommonWords, usageOf } from '../../text/name-usage.ts';
import { forumContextOf, routerOf } from '../ingest/context.ts';
import { Erased } from '../ingest/erased/erased.ts';
import { type Erasing, pageWithoutErased, postWithoutErased } from '../ingest/erased/without-erased.ts';
import { settleThread } from '../ingest/moved-posts.ts';
import { settleThreads } from '../ingest/settle-threads.ts';
import { eraseOutsideForum } from './erase-outside.ts';

/** Someone who asked to be erased must not stay because they were much talked of, so a rare word needs more uses here. */
const LEAST_JARGON_USES = 50;

/** All that erasing a member will change, worked out without a write. */
export interface ErasurePlan extends Erasing {
  forum: Forum;
  summary: Erasure;
  /** Every version of their posts, and others' as they are to be. */
  own: store.Version[];
  changed: store.Version[];
  /** False for a text that cannot hold the name. */
  mayMatter(text: string): boolean;
}

interface Identity {
  names: string[];
  accounts: store.Byline[];
}

/** These names, the accounts of these bylines, and the other names that only those accounts have used. */
function identify(bylines: store.Byline[], names: string[], theirs: store.Byline[]): Identity {
  const accounts = [...new Map(theirs.filter(({ key }) => key).map((byline) => [byline.memberId, byline])).values()];
  const isTheirs = ({ memberId }: store.Byline): boolean => accounts.some((account) => account.memberId === memberId);
  const shared = new Set(bylines.filter((byline) => !isTheirs(byline)).map(({ name }) => plainName(name)));
  const aliases = bylines.filter((byline) => isTheirs(byline) && !shared.has(plainName(byline.name)));
  return { names: [...new Set([...names, ...aliases.map(({ name }) => name)])], accounts };
}

/** Far quicker than finding a name. One that markup may spell with entities, or in another script's case, gets no such test. */
function quickTest(names: string[], accounts: store.Byline[]): (text: string) => boolean {
  if (names.some((name) => !/^[ -~]*[a-z\d][ -~]*$/i.test(name))) return () => true;
  // An ending may take the place of the last letter.
  const stems = names.map((name) =>
    wordsOfName(name)
      .reduce((a, b) => (b.length > a.length ? b : a))
      .replace(/(?<=...)a$/, ''),
  );
  const numbers = accounts.flatMap(({ key }) => (key?.startsWith('#') ? `[=/.u-]${key.slice(1)}\\b` : []));
  const pattern = new RegExp([...stems, ...numbers].join('|'), 'i');
  return (text) =>
    pattern.test(text) || (/[À-ž]/.test(text) && pattern.test(text.normalize('NFD').replace(/\p{M}/gu, '')));
}

/** Null if nobody of that name has written in the forum or is quoted there. */
export function planErasure(project: Project, forum: Forum, typed: string, everywhere = false): ErasurePlan | null {
  const bylines = store.bylinesOf(project, forum.id);
  const exact = bylines.filter(({ name }) => plainName(name) === plainName(typed));
  const { names, accounts } = identify(bylines, exact.length > 0 ? exact.map(({ name }) => name) : [typed], exact);
  const target = { names, accounts, bylines, everywhere, mayMatter: quickTest(names, accounts), postIds: [] };
  const plan = planFor(project, forum, new Erased(project), target);
  return plan.summary.posts + plan.summary.quotingPosts > 0 ? plan : null;
}

/** For members whom another project erased, and who are known here by the forum's marks alone. */
export function planByMarks(project: Project, forum: Forum): ErasurePlan {
  const erased = new Erased(project, store.erasedMarks(project, forum.id));
  const bylines = store.bylinesOf(project, forum.id);
  const theirs = bylines.filter(({ name, key }) => erased.isAuthor(name) || (!!key && erased.isAccount(key)));
  const names = theirs.map(({ name }) => name).filter((name) => erased.isAuthor(name));
  const mayMatter = (): boolean => true;
  const postIds = store
    .versionsWith(project, forum.id, new Set(), mayMatter)
    .filter((version) => erased.wrote({ ...version, authorUrl: null }, version.url))
    .map(({ postId }) => postId)
    .toArray();
  const identity = identify(bylines, names, theirs);
  return planFor(project, forum, erased, { ...identity, bylines, everywhere: false, mayMatter, postIds });
}

interface Target extends Identity, Pick<ErasurePlan, 'mayMatter'> {
  /** All of the forum's. */
  bylines: store.Byline[];
  everywhere: boolean;
  /** Posts that are theirs, however they are signed. */
  postIds: number[];
}

function planFor(project: Project, forum: Forum, erased: Erased, target: Target): ErasurePlan {
  const { names, accounts, bylines, everywhere, mayMatter, postIds } = target;
  const allPosts = postTotal(project);
  const usages = names
    .filter((name) => !erased.isAuthor(name))
    .map((name) => {
      const evidence = nameEvidence(project, name, allPosts);
      const usage = everywhere ? 'name' : usageOf(name, evidence, LEAST_JARGON_USES);
      erased.addName(name, usage, isMadeOfCommonWords(name, evidence.samples));
      return usage;
    });
  for (const { key } of accounts) erased.addProfile(key ?? '');
  erased.spare(bylines.map(({ name }) => name));

  const memberIds = accounts.flatMap(({ memberId }) => memberId ?? []);
  const ownIds = new Set([...postIds, ...store.postIdsSigned(project, forum.id, names, memberIds)]);
  const quotes = store.quotesOfPosts(project, [...ownIds]);
  for (const quote of quotes) erased.addQuote(quote);

  const ids = new Set([...ownIds, ...quotes.map(({ postId }) => postId)]);
  const own = [...store.versionsWith(project, forum.id, ownIds, () => false)];
  for (const version of own) erased.addPost(version);

  const erasing = { erased, router: routerOf(forum) };
  const changed: store.Version[] = [];
  const quoting = new Set<number>();
  const isUnsigned = (value: string): boolean => value.includes('"author":null');
  for (const version of store.versionsWith(project, forum.id, ids, (value) => mayMatter(value) || isUnsigned(value))) {
    if (ownIds.has(version.postId)) continue;
    const now = postWithoutErased(erasing, version, version.url);
    if (JSON.stringify(now) !== JSON.stringify(version)) changed.push(now);
    if (version.quotes.some((quote) => erased.isQuoted(quote))) quoting.add(version.postId);
  }

  const summary: Erasure = {
    forum: forum.name,
    names,
    accounts: accounts.length,
    posts: ownIds.size,
    ...store.heldOnlyBy(project, forum.id, [...ownIds], names),
    quotingPosts: quoting.size,
    namingPosts: new Set(changed.map(({ postId }) => postId)).difference(quoting).size,
    isAlsoWord: usages.some((usage) => usage !== 'name'),
    addresses: listThreadUrls(project, forum.id).filter(({ url }) => erased.address(url) !== url).length,
  };
  return { ...erasing, forum, summary, own, changed, mayMatter };
}

function eraseRows(project: Project, { forum, erased, own, changed }: ErasurePlan): void {
  const ownIds = [...new Set(own.map(({ postId }) => postId))];
  for (const id of ownIds) deletePost(project, id);
  store.dropPlacesOf(project, ownIds);
  dropCodingsOfDeletedPosts(project, forum.id);
  for (const version of changed) store.rewriteVersion(project, version);
  const retitled = store.rewordTables(project, forum.id, {
    texts: (text) => erased.text(text, 'title'),
    boards: (text) => erased.text(text, 'markup'),
    json: (json) => JSON.stringify(erased.data(JSON.parse(json))),
  });
  const context = forumContextOf(project, forum);
  for (const id of new Set([...own, ...changed].map(({ threadId }) => threadId).concat(retitled))) {
    settleThread(context, id);
    const thread = threadById(project, id);
    if (thread) for (const post of postsOfThread(project, id)) indexInThread(project, thread, post);
  }
  // Members' own pages are among the addresses that a breadth-first crawl or a copy has met.
  for (const { id, url, kind } of context.frontier.urls())
    if (kind === 'other' && erased.address(url) !== url) context.frontier.drop(id);
  dropStrayCaptures(project, forum.id);
  settleThreads(project, forum.id, 0);
  dropMembersWithoutPosts(project, forum.id);
  purgeIndex(project);
}

function erasePages(project: Project, plan: ErasurePlan): void {
  const { forum, own, changed, mayMatter } = plan;
  const ownByPage = Map.groupBy(own, ({ pageId }) => pageId);
  const changedPages = new Set(changed.map(({ pageId }) => pageId));
  repackPages(project, forum.id, (page, { kind, pageId }) => {
    const letters = (pageId === null ? [] : (ownByPage.get(pageId) ?? [])).map(({ text }) => lettersOf(text)).join(' ');
    const isTouched = kind !== 'thread' || ownByPage.has(pageId) || changedPages.has(pageId) || mayMatter(page.html);
    return isTouched ? pageWithoutErased(plan, page, kind === 'thread', letters) : page;
  });
}

function eraseNotes(project: Project, { forum, erased }: ErasurePlan): void {
  const { evidence, notes, message, recipe } = forum;
  const signOffs = recipe?.template?.signOffs?.map((line) => erased.text(line));
  updateForum(project, forum.id, {
    ...erased.data({ evidence, notes, message }),
    ...(recipe?.template && signOffs && { recipe: { ...recipe, template: { ...recipe.template, signOffs } } }),
  });
  saveSkippedLinks(project, forum.id, erased.data(loadSkippedLinks(project, forum.id)));
}

/** Carries a plan out, all of it or none. The text has yet to leave the file's free space. */
export function eraseAsPlanned(project: Project, plan: ErasurePlan): void {
  const { forum, erased, summary } = plan;
  project.transaction(() => {
    markErasing(project.db);
    store.saveErasedMarks(project, forum.id, erased.marks.values());
    eraseRows(project, plan);
    for (const name of summary.names) eraseFilesOfAuthor(project, forum.id, name);
    eraseFilesNaming(project, forum.id, (text) => text.split(' ').some((part) => erased.address(part) !== part));
    erasePages(project, plan);
    eraseNotes(project, plan);
    eraseOutsideForum(project, plan, forum.id);
  });
}
