import './first-run.css';
import { FlaskConical } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { addressesIn } from '../../shared/address-list.ts';
import { messageOf } from '../../shared/errors.ts';
import { countOf } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { Logo } from '../app/logo.tsx';
import { navigate, showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Checkbox } from '../components/choices.tsx';
import { TextField } from '../components/fields.tsx';
import { toast } from '../components/toast-store.ts';
import { CopyButtons } from '../forums/copies.tsx';
import { loadForums, useForums } from '../forums/forum-store.ts';

export async function tryDemoForums(): Promise<void> {
  const [first] = await call('demo.start', {});
  await loadForums();
  if (first) showForum(first, 'rules');
}

function countIn(text: string): number {
  try {
    return addressesIn(text).length;
  } catch {
    // Adding them says what is wrong with the list.
    return 0;
  }
}

/** More than this do not fit a toast. */
const MOST_NOTES = 3;

function noteOf(notes: string[]): string {
  const more = notes.length - MOST_NOTES;
  const rest = more > 0 ? ` The same goes for ${countOf(more, 'more address', 'more addresses')}.` : '';
  return notes.slice(0, MOST_NOTES).join(' ') + rest;
}

export function AddForums(): ReactNode {
  const isFirstRun = useForums((forums) => forums.length === 0);
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const [thenCrawl, setThenCrawl] = useState(true);
  const count = useMemo(() => countIn(text), [text]);
  const isList = count > 1;

  const add = async (): Promise<void> => {
    const { forumIds, refused, notes } = await call('forums.add', { text, thenCrawl: isList && thenCrawl });
    await loadForums();
    const [first] = forumIds;
    if (notes.length > 0) toast(noteOf(notes), { tone: 'info', stays: true });
    if (refused.length > 0) {
      // What was refused stays in the field, to be mended.
      setText(refused.map((one) => one.text).join('\n'));
      setProblem(refused.map((one) => one.problem).join('\n'));
      if (first)
        toast(`Added ${countOf(forumIds.length, 'forum')}.`, {
          action: { label: 'Show all forums', run: () => navigate({ screen: 'all-forums' }) },
        });
    } else if (isList) navigate({ screen: 'all-forums' });
    else if (first) showForum(first, 'rules');
  };
  const submit = (): Promise<void> => add().catch((error) => setProblem(messageOf(error)));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void submit();
  };

  return (
    <div className="first-run scroll">
      <div className="first-run-column">
        <Logo size={44} />
        <h1>{isFirstRun ? 'Every post of any forum' : 'Add forums'}</h1>
        <p className="first-run-lead muted">
          Paste any page of a forum: its home, a board or a thread. Focus Studio learns how the site is laid out, shows
          you the rules, and crawls the posts.
        </p>
        <div className="first-run-form">
          <TextField
            className="grow"
            label="Address of any page of a forum"
            isLabelHidden
            placeholder="https://forum.example.org/…"
            hint={
              isList
                ? `${countOf(count, 'address', 'addresses')}. They run side by side, each site at its own pace.`
                : 'For several forums, paste one address on each line.'
            }
            rows={1}
            autoFocus
            value={text}
            problem={problem}
            onChange={(next) => {
              setText(next);
              setProblem(undefined);
            }}
            onKeyDown={onKeyDown}
          />
          <Button variant="primary" size="large" onPress={submit}>
            {isList ? `Add ${countOf(count, 'forum')}` : 'Learn the forum'}
          </Button>
        </div>
        {isList && (
          <Checkbox isSelected={thenCrawl} onChange={setThenCrawl}>
            Crawl each one as soon as it is learned
          </Checkbox>
        )}
        <div className="first-run-offer row">
          <p className="grow">
            <strong>Has the forum closed?</strong>
            <span className="muted">Drop a WARC, a WACZ or a mirror here.</span>
          </p>
          <CopyButtons />
        </div>
        <div className="first-run-offer row">
          <p className="grow">
            <strong>No forum at hand?</strong>
            <span className="muted">Five made-up forums run on this computer, with no network.</span>
          </p>
          <Button icon={FlaskConical} onPress={tryDemoForums}>
            Try the demo forums
          </Button>
        </div>
      </div>
    </div>
  );
}
