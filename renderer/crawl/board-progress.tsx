import type { ReactNode } from 'react';
import { INDENT_PX, inTreeOrder, type PlacedBoard } from '../../shared/board-order.ts';
import { formatCount } from '../../shared/format.ts';
import type { BoardProgress } from '../../shared/forum.ts';
import { call } from '../app/bridge.ts';
import { Card, Progress } from '../components/display.tsx';
import { VirtualList } from '../components/virtual-list.tsx';

type Row = PlacedBoard<BoardProgress>;

function BoardRow({ board, above }: Row): ReactNode {
  const total = Math.max(board.statedThreads ?? 0, board.listedThreads, board.threads);
  return (
    <div className="board-progress" style={{ marginLeft: above.length * INDENT_PX }}>
      <div className="row">
        <span className="grow truncate" title={board.title}>
          {board.title}
        </span>
        {total > 0 && (
          <span className="small muted numeric">
            {formatCount(board.threads)} of {formatCount(total)}
          </span>
        )}
      </div>
      {total > 0 && (
        <Progress
          label={`Threads of ${board.title}`}
          share={board.threads / total}
          hue={board.threads === total ? 'green' : 'blue'}
        />
      )}
    </div>
  );
}

export function BoardProgressCard({ forumId, refreshKey }: { forumId: number; refreshKey: unknown }): ReactNode {
  return (
    <Card title="Threads by board" className="crawl-boards">
      <VirtualList<Row, never>
        label="Boards"
        load={async () => ({ rows: inTreeOrder(await call('crawl.boards', { forumId })), next: null })}
        refreshKey={refreshKey}
        rowKey={({ board }) => board.id}
        rowHeight={42}
        renderRow={(row) => <BoardRow {...row} />}
        empty={<p className="board-progress muted">No board has been found.</p>}
      />
    </Card>
  );
}
