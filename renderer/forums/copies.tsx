import './copies.css';
import { Archive, FolderOpen, History, LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { create } from 'zustand';
import { DAY_FORMS, edgeDay } from '../../shared/days.ts';
import { isProjectFile } from '../../shared/ipc/app.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { ConfirmDialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';
import { HidesBrowser } from '../components/floating.tsx';
import { attempt } from '../components/toast-store.ts';
import { loadForums } from './forum-store.ts';
import { hostOf } from './standing.tsx';

/** True while a copy is being listed, which comes before it is known which forum it is of. */
const useListing = create<boolean>(() => false);

async function readCopy(files: string[]): Promise<void> {
  if (files.length === 0 || useListing.getState()) return;
  useListing.setState(true, true);
  try {
    const forumId = await call('forums.addCopy', { files });
    await loadForums();
    showForum(forumId, 'crawl');
  } finally {
    useListing.setState(false, true);
  }
}

function openDropped(files: string[]): Promise<void> {
  const file = files.find(isProjectFile);
  return file ? call('project.open', { file }) : readCopy(files);
}

export const chooseCopy = async (isFolder: boolean): Promise<void> =>
  readCopy(await call('files.chooseCopy', { isFolder }));

/** Takes a copy, or a project, that is dropped anywhere on the window. */
export function CopyDrop(): ReactNode {
  const [isOver, setOver] = useState(false);
  const isListing = useListing();
  useEffect(() => {
    const listening = new AbortController();
    const on = (name: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      window.addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );
    on('dragenter', () => setOver(true));
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setOver(false);
      void attempt(window.studio.admitDropped([...(dataTransfer?.files ?? [])]).then(openDropped));
    });
    return () => listening.abort();
  }, []);
  if (!isOver && !isListing) return null;
  return (
    <div className="copy-drop" role="status">
      <HidesBrowser />
      {isListing ? <LoaderCircle className="spinning" /> : <Archive />}
      <strong>{isListing ? 'Listing the copy…' : 'Drop to read this copy of a forum'}</strong>
      <span className="muted">
        {isListing
          ? 'A file of many gigabytes takes some minutes.'
          : 'WARC or WACZ files, or a folder made by wget or HTTrack. A project file is opened.'}
      </span>
    </div>
  );
}

export function CopyButtons(): ReactNode {
  return (
    <>
      <Button icon={Archive} onPress={() => chooseCopy(false)}>
        Open files…
      </Button>
      <Button icon={FolderOpen} onPress={() => chooseCopy(true)}>
        Open a folder…
      </Button>
    </>
  );
}

export function WaybackDialog({ forum, onClose }: { forum: ForumStatus; onClose(): void }): ReactNode {
  const [days, setDays] = useState({ since: '', until: '' });
  const read = async (): Promise<void> => {
    await call('forums.readWayback', {
      forumId: forum.id,
      since: days.since.trim() || undefined,
      until: days.until.trim() || undefined,
    });
    showForum(forum.id, 'crawl');
  };
  const field = (name: 'since' | 'until', label: string, placeholder: string): ReactNode => (
    <TextField
      className="grow"
      label={label}
      placeholder={placeholder}
      value={days[name]}
      problem={days[name].trim().length >= 'yyyy'.length && !edgeDay(days[name], 'first') ? DAY_FORMS : undefined}
      onChange={(typed) => setDays({ ...days, [name]: typed })}
    />
  );
  return (
    <ConfirmDialog title="Read the Wayback Machine" confirmLabel="Read its captures" onClose={onClose} onConfirm={read}>
      <p>
        The Internet Archive may hold pages of {hostOf(forum)}. They are asked for one a second, so a large forum takes
        days. You can pause at any time. Posts that are already stored keep their newer texts.
      </p>
      <div className="copy-days row">
        {field('since', 'Captures from', 'The first')}
        {field('until', 'Until', 'The last')}
      </div>
    </ConfirmDialog>
  );
}

export function WaybackButton({ forum }: { forum: ForumStatus }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button icon={History} onPress={() => setAsking(true)}>
        Try the Wayback Machine…
      </Button>
      {isAsking && <WaybackDialog forum={forum} onClose={() => setAsking(false)} />}
    </>
  );
}
