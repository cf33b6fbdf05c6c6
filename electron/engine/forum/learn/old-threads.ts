import { findAll } from 'domutils';
import type { Page } from '../../page/parse.ts';
import { Router } from '../recipe/router.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';
import type { Path } from './learn-rules.ts';

/** A menu of periods, counted in days, offers most of these. */
const USUAL_DAYS = [1, 2, 5, 7, 10, 14, 30, 60, 90, 100, 180, 365];
const MIN_USUAL_DAYS = 3;
const MONTH_OR_YEAR = [30, 365];
/** No menu offers a period of this many days, other than to mean "all". */
const FOR_EVER = 999;

/** `name=value` for the "all threads" of a page's menu of periods, if the page shows a shorter period. */
function showAllOn(page: Page): string | undefined {
  return page.elements.flatMap((select) => {
    if (select.name !== 'select' || !/^\w+$/.test(select.attribs.name ?? '')) return [];
    const options = findAll((element) => element.name === 'option', select.children);
    const days = options.map((option) => Number(option.attribs.value));
    const isPeriods =
      days.filter((count) => USUAL_DAYS.includes(count)).length >= MIN_USUAL_DAYS &&
      days.some((count) => MONTH_OR_YEAR.includes(count)) &&
      days.includes(1);
    const isAll = (count: number): boolean => count <= 0 || count >= FOR_EVER;
    const selected = options.findIndex((option) => 'selected' in option.attribs);
    const chosen = days[Math.max(selected, 0)] ?? 0;
    const all = days.findLast(isAll);
    return isPeriods && chosen > 0 && !isAll(chosen) && all !== undefined ? `${select.attribs.name}=${all}` : [];
  })[0];
}

/** The parameter that makes boards show the old threads that they hide by default, if a board still works with it. */
export async function findShowAllParameter(explorer: Explorer, { recipe, boards }: Path): Promise<string[]> {
  for (const sample of boards.pages.keys()) {
    const parameter = showAllOn(sample.page);
    if (!parameter) continue;
    const router = new Router({ ...recipe, boardParameters: [parameter] });
    const threadsOn = ({ page }: Sample): number =>
      router.linksOf(page).filter(({ route }) => route.rule === 'thread').length;
    const route = router.route(sample.page.url);
    const whole = route?.kind === 'index' && (await explorer.sampler.read(route.url));
    if (whole) return threadsOn(whole) >= threadsOn(sample) ? [parameter] : [];
  }
  return [];
}
