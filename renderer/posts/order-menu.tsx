import { ArrowDownWideNarrow, ArrowUpNarrowWide, type LucideIcon, Shuffle, Target } from 'lucide-react';
import type { ReactNode } from 'react';
import { ORDERS, type Order, SEEDS } from '../../shared/corpus.ts';
import { Button } from '../components/button.tsx';
import { NumberField } from '../components/fields.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import type { PostsView } from './posts-store.ts';

const LOOKS: Record<Order, { label: string; icon: LucideIcon }> = {
  newest: { label: 'Newest first', icon: ArrowDownWideNarrow },
  oldest: { label: 'Oldest first', icon: ArrowUpNarrowWide },
  relevance: { label: 'Best match first', icon: Target },
  random: { label: 'Random', icon: Shuffle },
};

/** Without a query, no post is more relevant than another. */
export const orderOf = ({ order, search }: Pick<PostsView, 'order' | 'search'>): Order =>
  order === 'relevance' && !search.query?.trim() ? 'newest' : order;

export function OrderMenu({ view }: { view: PostsView }): ReactNode {
  const { label, icon } = LOOKS[orderOf(view)];
  const trigger = (
    <Button variant="ghost" size="small" icon={icon}>
      {label}
    </Button>
  );
  return (
    <>
      {view.order === 'random' && (
        <NumberField
          className="posts-seed"
          label="Seed"
          minValue={SEEDS.first}
          maxValue={SEEDS.last}
          step={1}
          formatOptions={{ useGrouping: false }}
          value={view.seed}
          onChange={(seed) => view.update({ seed: seed ?? SEEDS.usual })}
        />
      )}
      <Menu trigger={trigger}>
        {ORDERS.map((order) => (
          <MenuItem
            key={order}
            icon={LOOKS[order].icon}
            isDisabled={orderOf({ ...view, order }) !== order}
            onAction={() => view.update({ order })}
          >
            {LOOKS[order].label}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
