import { Download } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import {
  EXPORT_EXTENSIONS,
  EXPORT_FORMATS,
  type ExportFormat,
  PAGE_FORMATS,
  TABULAR_FORMATS,
} from '../../shared/corpus.ts';
import { messageOf } from '../../shared/errors.ts';
import { countOf } from '../../shared/format.ts';
import type { Review } from '../../shared/pseudonyms.ts';
import type { Search } from '../../shared/search.ts';
import { call } from '../app/bridge.ts';
import { useAnswer, useStudioEvent } from '../app/hooks.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, Segmented, Select } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Progress } from '../components/display.tsx';
import { Notice } from '../components/states.tsx';
import { PseudonymReview } from '../members/pseudonym-review.tsx';
import { isNarrowed } from './posts-store.ts';

const FORMATS: Record<ExportFormat, { label: string; hint: string }> = {
  csv: { label: 'CSV', hint: 'A table for Excel, pandas, R or SPSS.' },
  jsonl: { label: 'JSON Lines', hint: 'One JSON object for each post, for scripts.' },
  parquet: { label: 'Parquet', hint: 'A compact table with typed columns, for pandas, R or DuckDB.' },
  warc: { label: 'WARC', hint: 'The pages as they were fetched, without cookies, for web archives.' },
  wacz: { label: 'WACZ', hint: 'The pages with their saved styles and pictures, to replay in ReplayWeb.page or pywb.' },
  convokit: { label: 'ConvoKit', hint: 'A corpus folder with speakers, conversations and replies.' },
  html: {
    label: 'Offline copy',
    hint: 'A folder of web pages that opens from disk, with the saved files and a search.',
  },
  markdown: { label: 'Markdown', hint: 'One document of threads, to read or to give to an assistant.' },
  mbox: { label: 'Mailbox', hint: 'An mbox file, which a mail reader shows in threads.' },
};
/** What its author or a moderator took off the site is not published again unasked. */
const PUBLISHED_FORMATS: string[] = ['html', 'wacz'];
const FORMAT_OPTIONS = EXPORT_FORMATS.map((value) => ({ value, label: FORMATS[value].label }));

interface ExportDialogProps {
  search: Search;
  /** Of the forum that the search is in, if it is in one. */
  forumName: string | undefined;
  onClose(): void;
}

function scopesOf(search: Search): { value: number; label: string; search: Search }[] {
  const scopes = [{ label: 'All forums', search: {} }];
  if (search.forumId) scopes.unshift({ label: 'This forum', search: { forumId: search.forumId } });
  if (isNarrowed(search) || search.boardId)
    scopes.unshift({ label: isNarrowed(search) ? 'This search' : 'This board', search });
  return scopes.map((scope, value) => ({ ...scope, value }));
}

function chooseFile(format: ExportFormat, name: string): Promise<string | null> {
  const extension = EXPORT_EXTENSIONS[format];
  if (!extension) return call('files.chooseToSave', { title: 'Name the new folder', name });
  const filters = [{ name: FORMATS[format].label, extensions: extension.split('.').slice(-1) }];
  return call('files.chooseToSave', { title: 'Export', name: `${name}.${extension}`, filters });
}

export function ExportDialog({ search, forumName, onClose }: ExportDialogProps): ReactNode {
  const scopes = scopesOf(search);
  const [scope, setScope] = useState(0);
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [wantsHistory, setWantsHistory] = useState(false);
  const [pseudonymise, setPseudonymise] = useState(false);
  const [review, setReview] = useState<Review>({});
  /** Undefined until the user chooses. */
  const [wantsGone, setWantsGone] = useState<boolean>();
  /** Null until the export starts. */
  const [written, setWritten] = useState<number | null>(null);
  const [problem, setProblem] = useState<string>();
  const isCancelled = useRef(false);
  const withoutGone = !(wantsGone ?? !PUBLISHED_FORMATS.includes(format));
  const chosen = { ...scopes[scope]?.search, withoutGone };
  const total = useAnswer('posts.count', { search: chosen }).data;
  useStudioEvent('posts.exporting', ({ count }) => setWritten((old) => (old === null ? null : count)));

  const isRunning = written !== null;
  const what = wantsHistory && TABULAR_FORMATS.includes(format) ? 'revisions' : 'posts';
  const noun = PAGE_FORMATS.includes(format) ? 'page' : what === 'posts' ? 'post' : 'earlier version';
  // Never a silent export with real names: the user has to clear the box.
  const isRefused = pseudonymise && PAGE_FORMATS.includes(format);

  const run = async (): Promise<void> => {
    const file = await chooseFile(format, (chosen.forumId && forumName) || 'Posts');
    if (!file) return;
    setProblem(undefined);
    setWritten(0);
    try {
      const { count, notes } = await call('posts.export', {
        file,
        what,
        format,
        search: chosen,
        ...(pseudonymise && review),
        pseudonymise,
      });
      toastSaved(file, `Exported ${countOf(count, noun)}.`, notes);
      onClose();
    } catch (error) {
      if (!isCancelled.current) setProblem(messageOf(error));
      setWritten(null);
    }
  };
  const cancel = (): void => {
    isCancelled.current = true;
    if (isRunning) void call('engine.cancelTask', { channel: 'posts.export' });
    onClose();
  };

  const actions = (
    <>
      <Button onPress={cancel}>Cancel</Button>
      <Button variant="primary" icon={Download} isDisabled={isRefused || total === 0} onPress={run}>
        Export
      </Button>
    </>
  );
  return (
    <Dialog title="Export" onClose={cancel} actions={actions}>
      <div className="row">
        <Segmented<number>
          label="What to export"
          options={scopes}
          value={scope}
          onChange={setScope}
          isDisabled={isRunning}
        />
        <span className="muted numeric">{total !== undefined && countOf(total, 'post')}</span>
      </div>
      <Select<ExportFormat>
        label="Format"
        hint={FORMATS[format].hint}
        options={FORMAT_OPTIONS}
        value={format}
        onChange={setFormat}
        isDisabled={isRunning}
      />
      <Checkbox
        isSelected={pseudonymise}
        onChange={setPseudonymise}
        isDisabled={isRunning}
        hint="Authors, quotes, mentions and profile links get the same code in every export of this project."
      >
        Replace names by pseudonyms
      </Checkbox>
      {pseudonymise && !isRefused && <PseudonymReview review={review} onChange={setReview} isDisabled={isRunning} />}
      <Checkbox isSelected={withoutGone} onChange={(isOn) => setWantsGone(!isOn)} isDisabled={isRunning}>
        Leave out posts that are gone from the site
      </Checkbox>
      {TABULAR_FORMATS.includes(format) && (
        <Checkbox
          isSelected={wantsHistory}
          onChange={setWantsHistory}
          isDisabled={isRunning}
          hint="A row for each text that an update replaced, with the id of its post."
        >
          Export the earlier versions instead
        </Checkbox>
      )}
      {isRefused && (
        <Notice tone="warning">
          {FORMATS[format].label} holds the pages unchanged, so it cannot be pseudonymised.
        </Notice>
      )}
      {problem && <Notice tone="problem">{problem}</Notice>}
      {isRunning && (
        <>
          <Progress
            label="Export"
            share={PAGE_FORMATS.includes(format) || !total || !written ? null : written / total}
          />
          <p className="small muted numeric">{written ? `${countOf(written, noun)} written` : 'Preparing…'}</p>
        </>
      )}
    </Dialog>
  );
}
