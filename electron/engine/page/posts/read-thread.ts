import type { ThreadContent } from '../../../../shared/page.ts';
import type { PostTemplate } from '../../../../shared/template.ts';
import type { DateContext } from '../dates/parse-date.ts';
import type { Page } from '../parse.ts';
import { learnTemplate } from './learn/template.ts';
import { readByTemplate } from './read/thread.ts';
import { readTitle } from './read/title.ts';

/** Reads one page of a thread. With no template, it learns one from this page alone. */
export function readThread(page: Page, template: PostTemplate | null, context: DateContext): ThreadContent {
  if (template) return readByTemplate(page, template, context);
  const learned = learnTemplate([{ page, servedAt: context.servedAt }]);
  if (!learned) return { title: readTitle(page, []), board: null, posts: [] };
  const timeZone = context.dates.timeZone === 'UTC' ? learned.dates.timeZone : context.dates.timeZone;
  return readByTemplate(page, learned.template, {
    ...context,
    dates: { order: context.dates.order ?? learned.dates.order, timeZone },
  });
}
