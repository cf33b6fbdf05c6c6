import { type Command, Option } from 'commander';
import { agreementLines } from '../../../shared/agreement.ts';
import { formatCount } from '../../../shared/format.ts';
import type { ForumReport } from '../../../shared/report.ts';
import {
  COMPARISON_HEADS,
  comparisonCells,
  describeLoss,
  factsOf,
  VERDICT_TITLES,
} from '../../../shared/report-text.ts';
import { chooseForums } from '../../engine/api/choose.ts';
import { type Project, withProject } from '../../engine/api/project.ts';
import { reportOn, saveReportPage } from '../../engine/api/report.ts';
import { describeNote } from '../forums/report.ts';
import { formatTable, print, say } from '../terminal.ts';

/** A screenful. */
const SHOWN_MISSING = 20;

interface Flags {
  project: string;
  forum?: string;
  json?: boolean;
  html?: string;
  all?: boolean;
}

/** The names come last, since wide letters would upset any column after them. */
function comparisonLines(report: ForumReport): string[] {
  const rows: [cells: string[], name: string][] = [
    [COMPARISON_HEADS, 'Board'],
    [comparisonCells(report), 'The whole forum'],
    ...report.boards.map((board): [string[], string] => [
      comparisonCells(board),
      '  '.repeat(board.depth) + (board.title || board.url),
    ]),
  ];
  const widths = COMPARISON_HEADS.map((_, at) =>
    rows.reduce((most, [cells]) => Math.max(most, cells[at]?.length ?? 0), 0),
  );
  return rows.map(([cells, name]) => [...cells.map((cell, at) => cell.padStart(widths[at] ?? 0)), name].join('  '));
}

function missingLines({ missing, missingCount }: ForumReport): string[] {
  const lines = missing.flatMap((one) => [
    [one.url, one.title, describeLoss(one) && `(${describeLoss(one)})`].filter(Boolean).join(' '),
    `  ${one.reason}`,
  ]);
  const rest = missingCount - missing.length;
  return rest > 0 ? [...lines, `And ${formatCount(rest)} more, which --all lists.`] : lines;
}

function describeReport(report: ForumReport): string {
  const sections: [string, string[]][] = [
    [
      `${report.id}. ${report.name}`,
      [`${VERDICT_TITLES[report.verdict]} ${report.summary}`, ...report.notes.map(describeNote)],
    ],
    ['Stored and stated', comparisonLines(report)],
    ['Missing', missingLines(report)],
    ['Against the forum’s own lists', agreementLines(report.agreement)],
    ['How it was crawled', formatTable(factsOf(report)).split('\n')],
    ['Methods', [report.methods]],
  ];
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [title, ...lines].join('\n  '))
    .join('\n\n');
}

async function showReports(project: Project, { forum, json, html, all }: Flags): Promise<void> {
  const ids = chooseForums(project, forum).map(({ id }) => id);
  if (html !== undefined) {
    await saveReportPage(project, ids, html);
    say(`Wrote the report to ${html}.`);
  } else if (json) {
    for (const id of ids) print(JSON.stringify(reportOn(project, id)));
  } else {
    print(ids.map((id) => describeReport(reportOn(project, id, all ? undefined : SHOWN_MISSING))).join('\n\n\n'));
  }
}

export function addCommands(program: Command): void {
  program
    .command('report')
    .description('compare what is stored with what the forum states, and say how it was crawled')
    .requiredOption('--project <file>', 'the project file')
    .option('--forum <name>', 'only this forum: its number, name or address')
    .option('--all', `list all that is missing, not only the first ${SHOWN_MISSING}`)
    .option('--json', 'a line of JSON for each forum')
    .addOption(new Option('--html <file>', 'write one web page, to attach to a paper').conflicts('json'))
    .addHelpText('after', '\nExample:\n  focus report --project garden.focus --html report.html')
    .action((flags: Flags) => withProject(flags.project, 'read', (project) => showReports(project, flags)));
}
