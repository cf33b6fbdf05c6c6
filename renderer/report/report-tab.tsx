import './report.css';
import { ClipboardCheck, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { Verdict } from '../../shared/report.ts';
import { VERDICT_TITLES } from '../../shared/report-text.ts';
import { call } from '../app/bridge.ts';
import { useAnswer, useThrottled } from '../app/hooks.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button } from '../components/button.tsx';
import { EmptyState, ErrorState, Loading, Notice, type NoticeProps } from '../components/states.tsx';
import { CrawlNotes } from '../crawl/crawl-notes.tsx';
import { AgreementCard, ComparisonCard, FactsCard, MethodsCard, MissingCard } from './report-cards.tsx';
import { RunsCard } from './runs-card.tsx';

/** A report takes a pass over the forum's rows, so during a crawl it is read seldom. */
const REFRESH_MS = 5000;

const TONES: Record<Verdict, NonNullable<NoticeProps['tone']>> = {
  whole: 'success',
  unconfirmed: 'info',
  doubtful: 'warning',
  gaps: 'warning',
  unfinished: 'info',
};

async function savePage({ id, name }: ForumStatus): Promise<void> {
  const filters = [{ name: 'Web page', extensions: ['html'] }];
  const file = await call('files.chooseToSave', { title: 'Save the report', name: `${name} report.html`, filters });
  if (!file) return;
  await call('report.save', { forumId: id, file });
  toastSaved(file, 'The report is saved.');
}

function Report({ forum }: { forum: ForumStatus }): ReactNode {
  const throttled = useThrottled(forum, REFRESH_MS);
  const answer = useAnswer('report.get', { forumId: forum.id }, forum.activity ? throttled : forum);
  const report = answer.data;
  if (answer.problem) return <ErrorState problem={answer.problem} onRetry={answer.reload} />;
  if (report?.id !== forum.id) return <Loading />;
  const save = (
    <Button size="small" icon={Download} onPress={() => savePage(forum)}>
      Save as a page…
    </Button>
  );
  return (
    <div className="report stack scroll">
      <Notice tone={TONES[report.verdict]} title={VERDICT_TITLES[report.verdict]} actions={save}>
        {report.summary}
      </Notice>
      <CrawlNotes forum={forum} />
      <div className="report-columns">
        <div className="stack">
          <ComparisonCard report={report} />
          <AgreementCard report={report} />
          <RunsCard forum={forum} />
        </div>
        <div className="stack">
          <MissingCard report={report} forum={forum} />
          <FactsCard report={report} />
          <MethodsCard report={report} />
        </div>
      </div>
    </div>
  );
}

/** Answers "did I get everything?". */
export function ReportTab({ forum }: { forum: ForumStatus }): ReactNode {
  if (forum.counts.posts > 0 || forum.finishedAt) return <Report forum={forum} />;
  return (
    <EmptyState icon={ClipboardCheck} title="There is nothing to report yet">
      After a crawl, this compares what is stored with what the forum states.
    </EmptyState>
  );
}
