import { Copy, RefreshCw } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { INDENT_PX } from '../../shared/board-order.ts';
import { formatCount } from '../../shared/format.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { Comparison, ForumReport } from '../../shared/report.ts';
import {
  COMPARISON_HEADS,
  comparisonCells,
  describeLoss,
  factsOf,
  hasDates,
  isShort,
} from '../../shared/report-text.ts';
import { call } from '../app/bridge.ts';
import { shortUrl } from '../app/format.ts';
import { showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Card } from '../components/display.tsx';
import { ToneIcon } from '../components/states.tsx';
import { toast } from '../components/toast-store.ts';
import { AgreementList } from '../rules/agreement.tsx';

type Props = { report: ForumReport };

export function ComparisonCard({ report }: Props): ReactNode {
  const row = (key: string, title: string, counts: Comparison, depth = 0): ReactNode => (
    <tr key={key}>
      <th scope="row" style={{ paddingLeft: depth * INDENT_PX }}>
        <span className="row">
          <span className="truncate" title={title}>
            {title}
          </span>
          {isShort(counts) && !hasDates(report.scope) && (
            <span className="row" role="img" aria-label="Less than stated">
              <ToneIcon tone="warning" />
            </span>
          )}
        </span>
      </th>
      {comparisonCells(counts).map((cell, at) => (
        <td key={COMPARISON_HEADS[at]} className={at % 2 ? 'numeric muted' : 'numeric'}>
          {cell}
        </td>
      ))}
    </tr>
  );
  return (
    <Card title="Stored and stated">
      <table className="table report-counts" aria-label="Stored and stated">
        <thead>
          <tr>
            <th>Board</th>
            {COMPARISON_HEADS.map((head) => (
              <th key={head} className="numeric">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row('', 'The whole forum', report)}
          {report.boards.map((board) => row(board.url, board.title || shortUrl(board.url), board, board.depth))}
        </tbody>
      </table>
    </Card>
  );
}

export function MissingCard({ report: { missing, missingCount }, forum }: Props & { forum: ForumStatus }): ReactNode {
  if (missingCount === 0) return null;
  const retry = forum.counts.failed > 0 && !forum.activity && (
    <Button size="small" icon={RefreshCw} onPress={() => call('crawl.retry', { forumId: forum.id })}>
      Try them again
    </Button>
  );
  return (
    <Card title={`Missing (${formatCount(missingCount)})`} actions={retry}>
      <ul className="report-missing plain-list scroll" aria-label="Missing">
        {missing.map((one) => (
          <li key={one.url}>
            <div className="row">
              <Button variant="link" onPress={() => showForum(forum.id, 'rules', one.url)}>
                <span className="truncate">{one.title || shortUrl(one.url)}</span>
              </Button>
              <span className="report-loss small muted numeric">{describeLoss(one)}</span>
            </div>
            <p className="small muted breakable">{one.reason}</p>
          </li>
        ))}
      </ul>
      {missingCount > missing.length && (
        <p className="small muted">These are the first {missing.length}. The saved page lists them all.</p>
      )}
    </Card>
  );
}

export function AgreementCard({ report: { id, agreement } }: Props): ReactNode {
  if (Object.keys(agreement).length === 0) return null;
  return (
    <Card title="Against the forum’s own lists" className="report-agreement">
      <AgreementList agreement={agreement} onOpen={(url) => showForum(id, 'rules', url)} />
    </Card>
  );
}

export const FactsCard = ({ report }: Props): ReactNode => (
  <Card title="How it was crawled">
    <dl className="report-facts">
      {factsOf(report).map(([label, value]) => (
        <Fragment key={label}>
          <dt className="muted">{label}</dt>
          <dd className="breakable">{value}</dd>
        </Fragment>
      ))}
    </dl>
  </Card>
);

export function MethodsCard({ report: { methods } }: Props): ReactNode {
  const copy = async (): Promise<void> => {
    await call('app.copyText', { text: methods });
    toast('The paragraph is copied.');
  };
  return (
    <Card
      title="Methods"
      actions={
        <Button size="small" icon={Copy} onPress={copy}>
          Copy
        </Button>
      }
    >
      <p className="breakable">{methods}</p>
    </Card>
  );
}
