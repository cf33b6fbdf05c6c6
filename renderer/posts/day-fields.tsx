import type { ReactNode } from 'react';
import { TextField } from '../components/fields.tsx';
import type { PostsView } from './posts-store.ts';

const LAST_DAY = '9999-12-31';
const LABELS = { from: 'From (UTC)', to: 'Until (UTC)' };

export const DayFields = ({ view: { search, narrow } }: { view: PostsView }): ReactNode =>
  (['from', 'to'] as const).map((edge) => (
    <TextField
      key={edge}
      className="grow"
      type="date"
      label={LABELS[edge]}
      value={search[edge] ?? ''}
      onChange={(day) => day.length <= LAST_DAY.length && narrow({ [edge]: day || undefined })}
    />
  ));
