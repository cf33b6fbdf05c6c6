import './virtual-list.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useId, useMemo, useRef } from 'react';
import type { LoadPage } from './keyed-pages.ts';
import { ErrorState, Loading } from './states.tsx';
import { useKeyedPages } from './use-keyed-pages.ts';

type Key = string | number;

export interface VirtualListProps<Row, Cursor> {
  label: string;
  /** Gives the page after a cursor, or the first page for null. Pages of 50 to 200 rows suit. */
  load: LoadPage<Row, Cursor>;
  /** When this changes, the rows in view are read again, in place. For another list, change React's `key`. */
  refreshKey?: unknown;
  rowKey(row: Row): Key;
  renderRow(row: Row): ReactNode;
  /** A first guess; each row is measured. */
  rowHeight: number;
  empty: ReactNode;
  /** Makes it a list box, chosen from by click or arrow keys. Its rows then hold no controls. */
  onSelect?(row: Row): void;
  selectedKey?: Key | null | undefined;
}

/** The next page is asked for this many rows before the end, so that scrolling seldom waits. */
const LOOKAHEAD_ROWS = 15;

/** A list of any length, paged by key: only the rows near the view are held, and only those in view are drawn. */
export function VirtualList<Row, Cursor>(props: VirtualListProps<Row, Cursor>): ReactNode {
  const { label, load, refreshKey, rowKey, renderRow, rowHeight, empty, onSelect, selectedKey } = props;
  const { held, problem, request } = useKeyedPages(load, refreshKey);
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a row's key never changes
  const entries = useMemo(
    () => [...new Map(held.pages.flatMap((page) => page.rows.map((row) => [rowKey(row), row])))],
    [held],
  );

  const drewFirstPage = useRef(true);
  useEffect(() => {
    drewFirstPage.current = held.before.length === 0;
  });

  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: useCallback((index: number) => entries[index]?.[0] ?? index, [entries]),
    overscan: 6,
    // When rows come or go above the view, 'end' keeps the row at its top in place. At the very top, new rows show.
    anchorTo: scroller.current?.scrollTop || !drewFirstPage.current ? 'end' : 'start',
    // The view never sticks to the last row, as a chat's would.
    scrollEndThreshold: -1,
  });
  const items = virtualizer.getVirtualItems();

  const hasNext = (held.pages.at(-1)?.next ?? null) !== null;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the items say when the view has moved
  useEffect(() => {
    const top = scroller.current?.scrollTop ?? 0;
    const first = virtualizer.getVirtualItemForOffset(top)?.index ?? 0;
    const last = virtualizer.getVirtualItemForOffset(top + (scroller.current?.clientHeight ?? 0))?.index ?? 0;
    if (problem) return;
    if (hasNext && last >= entries.length - LOOKAHEAD_ROWS) request('next');
    else if (held.before.length > 0 && first < LOOKAHEAD_ROWS) request('previous');
  }, [items, held]);

  const selectedIndex = entries.findIndex(([key]) => key === selectedKey);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !onSelect) return;
    event.preventDefault();
    const index = selectedIndex < 0 ? (virtualizer.range?.startIndex ?? 0) : selectedIndex + step;
    const entry = entries[index];
    if (!entry) return;
    virtualizer.scrollToIndex(index);
    onSelect(entry[1]);
  };

  if (problem && entries.length === 0) return <ErrorState problem={problem} onRetry={() => request('refresh')} />;
  if (held.pages.length === 0) return <Loading />;
  if (entries.length === 0 && !hasNext && held.before.length === 0) return empty;

  const isSelectedDrawn = items.some((item) => item.index === selectedIndex);
  const listProps = {
    role: onSelect ? 'listbox' : 'list',
    'aria-label': label,
    'aria-activedescendant': isSelectedDrawn ? `${id}-${selectedIndex}` : undefined,
    tabIndex: 0,
    onKeyDown,
  };
  const rowProps = (index: number, row: Row): object =>
    onSelect
      ? { role: 'option', 'aria-selected': index === selectedIndex, onClick: () => onSelect(row) }
      : { role: 'listitem' };
  return (
    <>
      <div ref={scroller} className="virtual-list" {...listProps}>
        <div style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ key, index, start }) => {
            const row = entries[index]?.[1] as Row;
            return (
              <div
                key={key}
                id={`${id}-${index}`}
                ref={virtualizer.measureElement}
                data-index={index}
                className="virtual-row"
                style={{ top: start }}
                {...rowProps(index, row)}
              >
                {renderRow(row)}
              </div>
            );
          })}
        </div>
      </div>
      {problem && <ErrorState problem={problem} onRetry={() => request('refresh')} />}
    </>
  );
}
