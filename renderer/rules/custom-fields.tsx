import { MousePointerClick, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PostPreview } from '../../shared/ipc/rules.ts';
import { type CustomField, customNameSchema } from '../../shared/template.ts';
import { Button, IconButton } from '../components/button.tsx';
import { TextField } from '../components/fields.tsx';
import { correct } from './history.ts';
import { CUSTOM_HUE } from './words.ts';

interface CustomFieldsProps {
  forumId: number;
  fields: CustomField[];
  posts: PostPreview[];
  onPoint(name: string): void;
}

function NameForm({ onDone }: { onDone(name: string | null): void }): ReactNode {
  const [typed, setTyped] = useState('');
  const { data: name, error } = customNameSchema.safeParse(typed.trim());
  return (
    <form
      className="rules-custom-form row"
      onSubmit={(event) => {
        event.preventDefault();
        if (name) onDone(name);
      }}
    >
      <TextField
        className="grow"
        label="Name of the field"
        isLabelHidden
        autoFocus
        placeholder="Its name, such as Location"
        value={typed}
        onChange={setTyped}
        onKeyDown={({ key }) => key === 'Escape' && onDone(null)}
        problem={typed.trim() && error ? `${error.issues[0]?.message}.` : null}
      />
      <Button type="submit" icon={MousePointerClick} isDisabled={!name}>
        Point it out
      </Button>
      <Button variant="ghost" onPress={() => onDone(null)}>
        Cancel
      </Button>
    </form>
  );
}

/** The fields that the user has taught, with how many of the shown posts have each. */
export function CustomFields({ forumId, fields, posts, onPoint }: CustomFieldsProps): ReactNode {
  const [isNaming, setNaming] = useState(false);
  const onNamed = (name: string | null): void => {
    setNaming(false);
    if (name) onPoint(name);
  };
  return (
    <section className="rules-section" aria-label="Your own fields">
      {isNaming ? (
        <NameForm onDone={onNamed} />
      ) : (
        <div className="row">
          <span className="small muted grow">Your own fields, such as a member’s location</span>
          <Button size="small" icon={Plus} onPress={() => setNaming(true)}>
            Add a field
          </Button>
        </div>
      )}
      {[...new Set(fields.map(({ name }) => name))].map((name) => (
        <div key={name} className="row">
          <span className="rules-swatch" data-hue={CUSTOM_HUE} />
          <bdi className="truncate">{name}</bdi>
          <span className="small muted numeric grow">
            in {posts.filter(({ custom = {} }) => Object.hasOwn(custom, name)).length} of {posts.length} here
          </span>
          <IconButton
            size="small"
            icon={MousePointerClick}
            label={`Point out ${name} again`}
            onPress={() => onPoint(name)}
          />
          <IconButton
            size="small"
            icon={X}
            label={`Remove ${name}`}
            onPress={() => correct(forumId, { kind: 'no-custom', name })}
          />
        </div>
      ))}
    </section>
  );
}
