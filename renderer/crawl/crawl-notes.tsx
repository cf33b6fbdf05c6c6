import { type ReactNode, useState } from 'react';
import type { CrawlNote } from '../../shared/forum.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { navigate, showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Notice } from '../components/states.tsx';

/** The gravest first. */
const TONES = { serious: 'problem', warning: 'warning', repaired: 'info' } as const;
const rankOf = (note: CrawlNote): number => Object.keys(TONES).indexOf(note.level);

function Note({ forumId, note, more }: { forumId: number; note: CrawlNote; more?: ReactNode }): ReactNode {
  const actions = (
    <>
      {more}
      {note.remedy === 'sign-in' && (
        <Button size="small" variant="primary" onPress={() => navigate({ screen: 'sign-in', forumId })}>
          Sign in…
        </Button>
      )}
      <Button size="small" onPress={() => showForum(forumId, 'rules', note.exampleUrl)}>
        {note.exampleUrl ? 'Look at the page' : 'Look at the rules'}
      </Button>
    </>
  );
  return (
    <Notice tone={TONES[note.level]} actions={actions}>
      {note.text}
    </Notice>
  );
}

/** What the crawl noticed: the gravest note in place, and all of them at a click. */
export function CrawlNotes({ forum }: { forum: ForumStatus }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // The offer of rendering stands above every tab.
  const notes = forum.notes
    .filter(({ remedy }) => remedy !== 'render' || forum.settings.render)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const [gravest] = notes;
  if (!gravest) return null;
  const more = notes.length > 1 && (
    <Button size="small" onPress={() => setOpen(true)}>
      {notes.length - 1} more…
    </Button>
  );
  return (
    <>
      <Note forumId={forum.id} note={gravest} more={more} />
      {isOpen && (
        <Dialog title="What the crawl noticed" isWide onClose={() => setOpen(false)}>
          {notes.map((note) => (
            <Note key={note.text} forumId={forum.id} note={note} />
          ))}
        </Dialog>
      )}
    </>
  );
}
