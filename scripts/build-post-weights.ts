// Fits the weights by which a post template is learned, and reports how each site is read when it is left out of the fit.

import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { formatTable, print } from '../electron/cli/terminal.ts';
import { holdOut } from '../electron/engine/ml/fit.ts';
import { mean } from '../electron/engine/numbers.ts';
import { judgeBy } from '../electron/engine/page/posts/learn/judge.ts';
import { resourcePath } from '../electron/engine/paths.ts';
import { FIGURES, figuresOn } from './posts/figures.ts';
import { fitWeights, lessonsFrom } from './posts/lessons.ts';
import { madeSites } from './posts/made-sites.ts';
import { recordedSite, savedSites } from './posts/recorded-sites.ts';

/** The saved pages and the made sites are left out in so many groups; every other site is left out alone. */
const SMALL_FOLDS = 6;

const { lab, wild, pages, leaveOut } = new Command('build-post-weights')
  .requiredOption('--lab <folder>', 'recorded sites: recording.mjs and sites/')
  .requiredOption('--wild <folder>', 'recordings of real forums, with their truth')
  .requiredOption('--pages <folder>', 'saved pages: labels.jsonl and html/ID.html.gz')
  .option('--leave-out', 'also fit without each site, and report on it')
  .parse()
  .opts<{ lab: string; wild: string; pages: string; leaveOut?: boolean }>();

const folders = [wild, path.join(lab, 'sites')].flatMap((parent) =>
  fs
    .globSync(path.join(parent, '*', 'site.json'))
    .map(path.dirname)
    .sort(),
);
const sites = [
  ...(await Array.fromAsync(folders, (folder) => recordedSite(lab, folder))),
  ...savedSites(pages),
  ...(await madeSites()),
];
const lessons = sites.flatMap(lessonsFrom);
fs.writeFileSync(
  resourcePath('post-weights.json'),
  `${JSON.stringify({ source: 'docs/posts.md', ...fitWeights(lessons) }, null, 2)}\n`,
);

if (leaveOut) {
  const [whole, small] = [sites.slice(0, folders.length), sites.slice(folders.length)];
  const folds = [
    ...whole.map((site) => [site]),
    ...holdOut(small, ({ name }) => name, SMALL_FOLDS).map(({ test }) => test),
  ];
  const results = folds.flatMap((fold) => {
    const judge = judgeBy(fitWeights(lessons.filter(({ site }) => !fold.some(({ name }) => name === site))));
    return fold.map((site) => ({ ...site, figures: figuresOn(site, judge) }));
  });
  const row = (name: string, own: typeof results): string[] => [
    name,
    ...FIGURES.map((figure) => {
      const values = own.flatMap(({ figures }) => figures[figure] ?? []);
      return values.length > 0 ? mean(values).toFixed(3) : '-';
    }),
  ];
  const bySite = results.filter(({ source }) => source === 'wild').map((site) => row(site.name, [site]));
  const bySource = [...Map.groupBy(results, ({ source }) => source)].map(([source, own]) =>
    row(`all ${own.length} ${source}`, own),
  );
  print(formatTable([['left out', ...FIGURES], ...bySite, ...bySource]));
}
