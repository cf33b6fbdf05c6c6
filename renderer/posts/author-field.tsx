import { type ReactNode, useState } from 'react';
import { ComboBox, Input, ListBox, ListBoxItem } from 'react-aria-components';
import { useAnswer } from '../app/hooks.ts';
import { FieldFrame, fieldRootProps } from '../components/fields.tsx';
import { Popover } from '../components/floating.tsx';
import type { PostsView } from './posts-store.ts';

const FIELD = { label: 'Author' };

/** Offers names as one is typed. The filter changes on a pick, on Enter and on leaving. */
export function AuthorField({ view: { search, narrow } }: { view: PostsView }): ReactNode {
  const [typed, setTyped] = useState(search.author ?? '');
  const { data: names = [], isLoading } = useAnswer('posts.authors', { typed, forumId: search.forumId });
  const settle = (name: string): void => {
    const author = name.trim() || undefined;
    setTyped(name);
    if (author !== search.author) narrow({ author, memberId: undefined });
  };
  return (
    <ComboBox
      {...fieldRootProps(FIELD)}
      allowsCustomValue
      allowsEmptyCollection={typed.trim() !== ''}
      items={names.map((id) => ({ id }))}
      inputValue={typed}
      onInputChange={setTyped}
      value={search.author ?? null}
      onChange={(name) => settle(name === null ? typed : String(name))}
      onBlur={() => settle(typed)}
    >
      <FieldFrame {...FIELD}>
        <Input className="input" placeholder="Any part of a name" />
      </FieldFrame>
      <Popover placement="bottom start">
        <ListBox<{ id: string }>
          className="options"
          renderEmptyState={() => (
            <span className="option muted">{isLoading ? 'Looking…' : 'Nobody has such a name'}</span>
          )}
        >
          {({ id }) => (
            <ListBoxItem id={id} textValue={id} className="option">
              <span className="truncate">{id}</span>
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
