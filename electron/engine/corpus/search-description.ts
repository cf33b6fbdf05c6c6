import { labelOfCode } from '../../../shared/codes.ts';
import type { Search } from '../../../shared/search.ts';
import { listCodes } from '../store/codes.ts';
import { boardEntries, forumEntries, threadEntry } from '../store/corpus-browse.ts';
import type { Project } from '../store/project.ts';

/** Where a search looks and what its filters are, for a list or a caption. The query is not part of it. */
export function describeFilters(project: Project, search: Search): string {
  const { forumId, boardId, threadId, author, from, to, mood, language, codeId } = search;
  const forum = forumEntries(project).find(({ id }) => id === forumId)?.name ?? 'A forum that was removed';
  const parts = [
    forumId === undefined ? 'All forums' : forum,
    boardId && boardEntries(project).find(({ id }) => id === boardId)?.title,
    threadId && threadEntry(project, threadId)?.title,
    search.wholeThreads && 'whole threads by title',
    author && `by ${author}`,
    from && `from ${from}`,
    to && `until ${to}`,
    mood,
    language && `language ${language}`,
    codeId && `code ${labelOfCode(listCodes(project).find(({ id }) => id === codeId)?.name, search.codedBy)}`,
    search.isNew && 'new in the last update',
    search.afterId !== undefined && 'unread',
    search.withoutGone && 'still on the site',
  ];
  return parts.filter(Boolean).join(' · ');
}
