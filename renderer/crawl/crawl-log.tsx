import { Activity, CircleCheck, CircleHelp, RotateCw, SkipForward } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FailedFile } from '../../shared/files.ts';
import { countOf, formatBytes, formatCount } from '../../shared/format.ts';
import type { FailedPage } from '../../shared/forum.ts';
import type { NumberedRequest } from '../../shared/ipc/crawl.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { Hue } from '../../shared/overlay.ts';
import { call } from '../app/bridge.ts';
import { formatDateTime, formatMoment, shortUrl } from '../app/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { Tabs } from '../components/tabs.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import { hostOf } from '../forums/standing.tsx';
import { WhyDialog } from './why-dialog.tsx';

interface ListProps {
  forumId: number;
  refreshKey: unknown;
  /** URLs on any other host show theirs. */
  host: string;
  onAsk(url: string): void;
}

type Asking = Pick<ListProps, 'host' | 'onAsk'>;

const KINDS: Record<string, [string, Hue]> = {
  entry: ['Home', 'gray'],
  index: ['Board', 'blue'],
  thread: ['Thread', 'green'],
  file: ['File', 'teal'],
};

const UrlButton = ({ url, host, onAsk }: { url: string } & Asking): ReactNode => (
  <Button variant="link" className="crawl-url" onPress={() => onAsk(url)}>
    <span className="truncate" title={url}>
      {URL.parse(url)?.host === host ? shortUrl(url) : url}
    </span>
  </Button>
);

function RequestRow({ line, ...asking }: { line: NumberedRequest } & Asking): ReactNode {
  const [label, hue] = line.error ? ['Failed', 'red' as const] : (KINDS[line.kind] ?? ['Other', 'gray' as const]);
  return (
    <div className="grid-row crawl-request">
      <span className="small muted" title={formatDateTime(line.at)}>
        {formatMoment(line.at)}
      </span>
      <Badge hue={hue}>{label}</Badge>
      <UrlButton url={line.url} {...asking} />
      {line.error || line.wasCached ? (
        <span className="crawl-remark small muted numeric truncate" title={line.error ?? undefined}>
          {line.error ?? 'Already stored'}
        </span>
      ) : (
        <>
          <span className="small muted numeric">{line.status}</span>
          <span className="small muted numeric">{formatBytes(line.bytes)}</span>
          <span className="small muted numeric">{line.elapsedMs !== null && `${formatCount(line.elapsedMs)} ms`}</span>
        </>
      )}
    </div>
  );
}

/** Until a crawl runs, the stored pages stand for the last one's requests. */
async function latestRequests(forumId: number): Promise<NumberedRequest[]> {
  const live = await call('crawl.requests', { forumId });
  return live.length > 0 ? live : call('crawl.storedRequests', { forumId });
}

const Requests = ({ forumId, refreshKey, ...asking }: ListProps): ReactNode => (
  <VirtualList<NumberedRequest, never>
    label="Requests"
    load={async () => ({ rows: await latestRequests(forumId), next: null })}
    refreshKey={refreshKey}
    rowKey={({ id }) => id}
    rowHeight={30}
    renderRow={(line) => <RequestRow line={line} {...asking} />}
    empty={
      <EmptyState icon={Activity} title="No requests yet">
        They show here live, while a crawl or an update runs.
      </EmptyState>
    }
  />
);

function Skipped({ forumId, refreshKey, ...asking }: ListProps): ReactNode {
  const { data: groups, problem, reload } = useAnswer('crawl.skipped', { forumId }, refreshKey);
  if (problem) return <ErrorState problem={problem} onRetry={reload} />;
  if (!groups) return <Loading />;
  if (groups.length === 0) return <EmptyState icon={SkipForward} title="No link has been skipped" />;
  return (
    <ul className="plain-list grow scroll" aria-label="Skipped links">
      {groups.map(({ reason, count, examples }) => (
        <li key={reason} className="crawl-skipped">
          <p className="row">
            <span className="grow">{reason}</span>
            <span className="small muted numeric">{countOf(count, 'link')}</span>
          </p>
          {examples.map((url) => (
            <UrlButton key={url} url={url} {...asking} />
          ))}
        </li>
      ))}
    </ul>
  );
}

const Failures = ({ forumId, refreshKey, ...asking }: ListProps): ReactNode => (
  <VirtualList<FailedPage, number>
    label="Failures"
    load={(after) => call('crawl.failures', { forumId, after })}
    refreshKey={refreshKey}
    rowKey={({ id }) => id}
    rowHeight={52}
    renderRow={({ url, detail }) => (
      <div className="crawl-skipped">
        <p className="breakable">{detail.replace(url, 'The page')}</p>
        <UrlButton url={url} {...asking} />
      </div>
    )}
    empty={<EmptyState icon={CircleCheck} title="No page has failed" />}
  />
);

const FailedFiles = ({ forumId, refreshKey }: ListProps): ReactNode => (
  <VirtualList<FailedFile, number>
    label="Files not saved"
    load={(after) => call('crawl.failedFiles', { forumId, after })}
    refreshKey={refreshKey}
    rowKey={({ id }) => id}
    rowHeight={52}
    renderRow={({ url, problem }) => (
      <div className="crawl-skipped">
        <p className="breakable">{problem.replace(url, 'Its address')}</p>
        <p className="small muted breakable">{url}</p>
      </div>
    )}
    empty={<EmptyState icon={CircleCheck} title="No file has failed" />}
  />
);

/** Every page's URL in these lists opens its explanation. */
export function CrawlLog({
  forum,
  totalsKey,
  failedFiles,
}: {
  forum: ForumStatus;
  totalsKey: unknown;
  failedFiles: number;
}): ReactNode {
  const [tab, setTab] = useState<'requests' | 'skipped' | 'failures' | 'files'>('requests');
  const [asked, setAsked] = useState<string | null>(null);
  const { id: forumId, counts } = forum;
  const list = { forumId, refreshKey: totalsKey, host: hostOf(forum), onAsk: setAsked };
  const tabs = [
    { id: 'requests', label: 'Requests' },
    { id: 'skipped', label: 'Skipped' },
    { id: 'failures', label: 'Failures', count: counts.failed },
    ...(failedFiles > 0 || tab === 'files'
      ? [{ id: 'files', label: 'Files not saved', count: failedFiles } as const]
      : []),
  ] as const;
  const actions = (
    <>
      {(tab === 'failures' ? counts.failed > 0 : tab === 'files' && forum.settings.files) && (
        <Button size="small" icon={RotateCw} onPress={() => call('crawl.retry', { forumId })}>
          Retry all
        </Button>
      )}
      <Button size="small" variant="ghost" icon={CircleHelp} onPress={() => setAsked('')}>
        Ask about a URL
      </Button>
    </>
  );
  return (
    <>
      <Tabs className="crawl-log" label="Log" tabs={tabs} selected={tab} onSelect={setTab} after={actions}>
        {tab === 'requests' && <Requests {...list} refreshKey={forum} />}
        {tab === 'skipped' && <Skipped {...list} />}
        {tab === 'failures' && <Failures {...list} />}
        {tab === 'files' && <FailedFiles {...list} />}
      </Tabs>
      {asked !== null && <WhyDialog forumId={forumId} url={asked} onClose={() => setAsked(null)} />}
    </>
  );
}
