import { DESIGNS } from '../../electron/demo/kinds.ts';
import { parsePage } from '../../electron/engine/page/parse.ts';
import { learnTemplate } from '../../electron/engine/page/posts/learn/template.ts';
import { recipeOf } from './recipes.ts';

const SLOTS = { id: '(?<id>\\d+)', slug: '[^/?]+', page: '(?<page>\\d+)', offset: '(?<page>\\d+)' };
const patternOf = (template) =>
  `^${template.replace(/[.?]/g, '\\$&').replace(/\{(\w+)\}/g, (_, slot) => SLOTS[slot])}$`;

const templates = new Map();

async function templateOf(demo) {
  const urls = [demo.sampleThreadUrl, ...demo.truth.sampleUrls('thread', 6)];
  const sample = async (url) => ({ page: parsePage(await (await fetch(url)).text(), url), servedAt: Date.now() });
  return learnTemplate(await Promise.all(urls.map(sample)));
}

/** A demo forum's recipe, with its rules taken from its own URL scheme, so that a test of the crawl is no test of learning. */
export async function demoRecipe(demo) {
  if (!templates.has(demo.kind)) templates.set(demo.kind, await templateOf(demo));
  const { template, dates } = templates.get(demo.kind);
  const { templates: urls, sessionParameter } = DESIGNS[demo.kind].scheme;
  const rules = { index: urls.board, thread: urls.thread, indexFlip: urls.boardPage, threadFlip: urls.threadPage };
  return recipeOf(Object.fromEntries(Object.entries(rules).map(([name, url]) => [name, patternOf(url)])), {
    entryUrl: demo.entryUrl,
    ignoredParameters: sessionParameter ? [sessionParameter] : [],
    template,
    dates,
  });
}
