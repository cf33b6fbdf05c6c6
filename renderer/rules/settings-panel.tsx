import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ZodType } from 'zod';
import { messageOf } from '../../shared/errors.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { RulesOverview } from '../../shared/ipc/rules.ts';
import { recipeSchema } from '../../shared/recipe.ts';
import { dateSettingsSchema } from '../../shared/template.ts';
import { navigate } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { type FieldProps, TextField } from '../components/fields.tsx';
import { attempt } from '../components/toast-store.ts';
import { correct } from './history.ts';

const DATE_ORDERS = [
  { value: 'unknown', label: 'Not known' },
  { value: 'dmy', label: 'Day, month, year' },
  { value: 'mdy', label: 'Month, day, year' },
  { value: 'ymd', label: 'Year, month, day' },
] as const;

function checked<Value>(schema: ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Error(`${result.error.issues[0]?.message}.`);
}

/** Saves on Enter or on leaving, and keeps what was typed, with the reason, if that fails. */
function SavedField({
  value,
  onSave,
  ...field
}: FieldProps & { value: string; onSave(text: string): unknown }): ReactNode {
  const [typed, setTyped] = useState<{ over: string; text: string; problem?: string } | null>(null);
  // What was typed gives way once the saved value changes, as it does on undo.
  if (typed && typed.over !== value) setTyped(null);
  const save = async (): Promise<void> => {
    if (!typed || typed.text === value) return;
    try {
      await onSave(typed.text.trim());
    } catch (error) {
      setTyped({ ...typed, problem: messageOf(error) });
    }
  };
  return (
    <TextField
      {...field}
      spellCheck="false"
      value={typed?.text ?? value}
      problem={typed?.problem}
      onChange={(text) => setTyped({ over: value, text })}
      onEnter={save}
      onBlur={save}
    />
  );
}

export function SettingsPanel({ forum, overview }: { forum: ForumStatus; overview: RulesOverview }): ReactNode {
  const { recipe, entryReason } = overview;
  const saveDates = (change: object): Promise<boolean> =>
    correct(forum.id, { kind: 'dates', dates: checked(dateSettingsSchema, { ...recipe.dates, ...change }) });
  const parametersField = (list: 'boardParameters' | 'ignoredParameters', field: FieldProps): ReactNode => (
    <SavedField
      {...field}
      value={recipe[list].join(' ')}
      onSave={(text) => {
        const values = checked(recipeSchema.shape[list], text.split(/[\s&?]+/).filter(Boolean));
        return correct(forum.id, { kind: 'parameters', list, values });
      }}
    />
  );
  return (
    <div className="grow scroll">
      <section className="rules-section rules-settings">
        <h2>Addresses</h2>
        <SavedField
          label="Home"
          hint={`Where the crawl starts. ${entryReason ?? ''}`}
          value={recipe.entryUrl}
          onSave={(address) => correct(forum.id, { kind: 'entry', address })}
        />
        {parametersField('boardParameters', {
          label: 'Add to every board’s address',
          placeholder: 'name=value',
          hint: 'For boards that hide old threads unless asked, such as days=all.',
        })}
        {parametersField('ignoredParameters', {
          label: 'Drop from every address',
          placeholder: 'name',
          hint: 'Parameters that do not change the page, such as a session’s id.',
        })}
      </section>
      <section className="rules-section rules-settings">
        <h2>Dates</h2>
        <div className="field-pair">
          <Select
            label="Order"
            hint="How to read 03/04/2020."
            options={DATE_ORDERS}
            value={recipe.dates.order ?? 'unknown'}
            onChange={(order) => attempt(saveDates({ order: order === 'unknown' ? null : order }))}
          />
          <SavedField
            label="Time zone"
            hint="Europe/Berlin, or +08:00."
            value={recipe.dates.timeZone}
            onSave={(timeZone) => saveDates({ timeZone: timeZone || 'UTC' })}
          />
        </div>
      </section>
      <section className="rules-section rules-settings">
        <h2>Access</h2>
        <div className="row">
          <p className="grow small muted">
            {forum.settings.signedIn
              ? 'The crawl reads this forum in your session.'
              : 'The crawl reads this forum as a guest. Sign in to reach boards for members.'}
          </p>
          <Button icon={KeyRound} onPress={() => navigate({ screen: 'sign-in', forumId: forum.id })}>
            {forum.settings.signedIn ? 'Sign in again…' : 'Sign in…'}
          </Button>
        </div>
      </section>
    </div>
  );
}
