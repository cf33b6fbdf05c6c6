import { agreementLines } from '../../../../shared/agreement.ts';
import { INDENT_PX } from '../../../../shared/board-order.ts';
import { formatCount } from '../../../../shared/format.ts';
import { escapeHtml } from '../../../../shared/markup.ts';
import type { Comparison, ForumReport, Missing } from '../../../../shared/report.ts';
import {
  COMPARISON_HEADS,
  comparisonCells,
  describeLoss,
  factsOf,
  hasDates,
  isShort,
  VERDICT_TITLES,
} from '../../../../shared/report-text.ts';
import { webLink } from './markup.ts';

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dcdcdf, #3a3a3f); --short: light-dark(#a8440a, #f5a35c) }
body { max-width: 52rem; margin: 2.5rem auto; padding: 0 1.25rem; font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0 0 .5rem; font-size: 1.6rem } h2 { margin: 1.8rem 0 .4rem; font-size: 1.05rem }
article + article { margin-top: 4rem; break-before: page }
table { width: 100%; border-collapse: collapse } tr { break-inside: avoid }
th, td { padding: .3rem .6rem .3rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; overflow-wrap: anywhere }
tbody th { font-weight: normal } .total > * { font-weight: 600 } .short td { color: var(--short) }
.count { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
a { color: inherit } pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: .8rem }
details, footer { margin-top: 1.5rem } footer { font-size: .85rem }`;

const section = (title: string, content: string): string => (content ? `<h2>${title}</h2>\n${content}` : '');
const list = (items: string[]): string =>
  items.length > 0 ? `<ul>${items.map((item) => `<li>${item}</li>`).join('\n')}</ul>` : '';
const table = (head: string, rows: string[]): string =>
  rows.length > 0 ? `<table>${head && `<thead><tr>${head}</tr></thead>`}<tbody>${rows.join('\n')}</tbody></table>` : '';

function comparisons(report: ForumReport): string {
  const row = (title: string, counts: Comparison, depth: number, kind = ''): string =>
    `<tr class="${kind} ${isShort(counts) && !hasDates(report.scope) ? 'short' : ''}"><th scope="row" style="padding-left:${depth * INDENT_PX}px">${title}</th>${comparisonCells(
      counts,
    )
      .map((cell) => `<td class="count">${cell}</td>`)
      .join('')}</tr>`;
  return table(`<th>Board</th>${COMPARISON_HEADS.map((head) => `<th class="count">${head}</th>`).join('')}`, [
    row('The whole forum', report, 0, 'total'),
    ...report.boards.map((board) => row(webLink(board.url, escapeHtml(board.title || board.url)), board, board.depth)),
  ]);
}

const missingRow = (one: Missing): string =>
  `<tr><td>${webLink(one.url, escapeHtml(one.title || one.url))}</td><td>${escapeHtml(one.reason)}</td><td class="count">${describeLoss(one)}</td></tr>`;

const article = (report: ForumReport): string => `<article>
<h1>${escapeHtml(report.name)}</h1>
<p><strong>${VERDICT_TITLES[report.verdict]}</strong> ${escapeHtml(report.summary)}</p>
${section('What the crawl noticed', list(report.notes.map(({ text }) => escapeHtml(text))))}
${section('Stored and stated', comparisons(report))}
${section('Against the forum’s own lists', list(agreementLines(report.agreement)))}
${section(
  'How it was crawled',
  table(
    '',
    factsOf(report).map(([label, value]) => `<tr><th scope="row">${label}</th><td>${escapeHtml(value)}</td></tr>`),
  ),
)}
${section('Methods', `<p>${escapeHtml(report.methods)}</p>`)}
${section(`Missing (${formatCount(report.missingCount)})`, table('<th>Thread or board</th><th>Reason</th><th class="count">Lacks</th>', report.missing.map(missingRow)))}
${report.recipe ? `<details><summary>The recipe</summary><pre>${escapeHtml(JSON.stringify(report.recipe, null, 2))}</pre></details>` : ''}
<footer>Reported by Focus Studio ${report.version} at ${report.reportedAt}.</footer>
</article>`;

/** One page that loads nothing and runs nothing. */
export const reportPage = (reports: ForumReport[]): string => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Crawl report: ${escapeHtml(reports.map(({ name }) => name).join(', '))}</title>
<style>${STYLE}</style></head><body><main>
${reports.map(article).join('\n')}
</main></body></html>
`;
