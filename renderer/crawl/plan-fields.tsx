import { type ReactNode, useRef, useState } from 'react';
import { INDENT_PX, inTreeOrder } from '../../shared/board-order.ts';
import { countOf } from '../../shared/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, Segmented } from '../components/choices.tsx';
import { NumberField, TextField } from '../components/fields.tsx';
import { Notice } from '../components/states.tsx';
import { PaceSelect } from './pace-select.tsx';
import type { Draft } from './plan-draft.ts';

interface Props {
  forumId: number;
  draft: Draft;
  edit(change: Partial<Draft>): void;
}

const PARTS = [
  { value: 'forum', label: 'The whole forum' },
  { value: 'boards', label: 'Some boards' },
  { value: 'threads', label: 'Single threads' },
] as const;

/** More boards than this do not fit the list, and get a filter. */
const BOARDS_IN_VIEW = 12;

function BoardPicker({ forumId, draft, edit }: Props): ReactNode {
  const { data: boards } = useAnswer('crawl.boards', { forumId });
  const [filter, setFilter] = useState('');
  if (!boards) return null;
  const toggle = (url: string, isChosen: boolean): void =>
    edit({ boards: isChosen ? [...draft.boards, url] : draft.boards.filter((other) => other !== url) });
  const rows = inTreeOrder(boards).filter(({ board }) => board.title.toLowerCase().includes(filter.toLowerCase()));
  const unlisted = draft.boards.filter((url) => !boards.some((board) => board.url === url));
  return (
    <>
      {boards.length > BOARDS_IN_VIEW && (
        <TextField label="Find a board" isLabelHidden placeholder="Find a board" value={filter} onChange={setFilter} />
      )}
      <ul className="board-picker plain-list scroll" aria-label="Boards">
        {unlisted.map((url) => (
          <li key={url} className="row breakable">
            <Checkbox isSelected onChange={() => toggle(url, false)}>
              {url}
            </Checkbox>
          </li>
        ))}
        {rows.map(({ board, above }) => {
          const isImplied = above.some(({ url }) => draft.boards.includes(url));
          return (
            <li key={board.id} className="row" style={{ paddingLeft: above.length * INDENT_PX }}>
              <Checkbox
                isSelected={isImplied || draft.boards.includes(board.url)}
                isDisabled={isImplied}
                onChange={(isChosen) => toggle(board.url, isChosen)}
              >
                {board.title}
              </Checkbox>
              {board.statedThreads !== null && (
                <span className="small muted numeric">{countOf(board.statedThreads, 'thread')}</span>
              )}
            </li>
          );
        })}
        {rows.length + unlisted.length === 0 && (
          <li className="muted">No board {filter ? 'has that in its name' : 'is known in this forum'}.</li>
        )}
      </ul>
    </>
  );
}

function OnlyThis({ forumId, edit }: Props): ReactNode {
  const { data: pasted } = useAnswer('crawl.pasted', { forumId });
  if (!pasted) return null;
  const choose = (): void =>
    edit(
      pasted.kind === 'thread' ? { part: 'threads', threads: pasted.url } : { part: 'boards', boards: [pasted.url] },
    );
  return (
    <Notice
      actions={
        <Button size="small" onPress={choose}>
          Only this {pasted.kind}
        </Button>
      }
    >
      The address that you pasted is one {pasted.kind} of this forum.
    </Notice>
  );
}

function DayField({ draft, edit, name, label }: Props & { name: 'firstDay' | 'lastDay'; label: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const take = (day: string): void =>
    edit({ [name]: day, halfTyped: { ...draft.halfTyped, [name]: input.current?.validity.badInput } });
  // Half a date is no change of the field's value.
  const look = (): void => take(input.current?.value ?? '');
  return (
    <TextField
      label={label}
      type="date"
      inputRef={input}
      value={draft[name]}
      onChange={take}
      onKeyUp={look}
      onBlur={look}
    />
  );
}

export function PlanFields({ hasPace, ...props }: Props & { hasPace: boolean }): ReactNode {
  const { draft, edit } = props;
  return (
    <>
      <div className="stack plan-part">
        <Segmented label="What to crawl" options={PARTS} value={draft.part} onChange={(part) => edit({ part })} />
        {draft.part === 'forum' && <OnlyThis {...props} />}
        {draft.part === 'boards' && <BoardPicker {...props} />}
        {draft.part === 'threads' && (
          <TextField
            label="Addresses of threads"
            isLabelHidden
            hint="The address of any page of a thread; one thread on each line."
            rows={2}
            value={draft.threads}
            onChange={(threads) => edit({ threads })}
          />
        )}
      </div>
      <div className="field">
        <div className="field-pair">
          <DayField {...props} name="firstDay" label="Posts from" />
          <DayField {...props} name="lastDay" label="Posts up to" />
        </div>
        <p className="small muted">Days are in UTC. Dates select posts, so new replies to an old thread count.</p>
      </div>
      <div className="field-pair">
        {hasPace && (
          <PaceSelect delaySeconds={draft.delaySeconds} onChange={(delaySeconds) => edit({ delaySeconds })} />
        )}
        <NumberField
          label="Pause after this many pages"
          placeholder="No limit"
          minValue={1}
          step={1}
          value={draft.maxPages}
          onChange={(maxPages) => edit({ maxPages })}
        />
      </div>
    </>
  );
}
