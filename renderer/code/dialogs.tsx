import { type ReactNode, useState } from 'react';
import {
  type Code,
  DEFAULT_SAMPLE_POSTS,
  MAX_SAMPLE_POSTS,
  STRATA,
  type Strata,
  shortName,
} from '../../shared/codes.ts';
import { messageOf } from '../../shared/errors.ts';
import { countOf } from '../../shared/format.ts';
import type { Search } from '../../shared/search.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { ConfirmDialog, Dialog } from '../components/dialog.tsx';
import { NumberField, TextField } from '../components/fields.tsx';
import { Notice } from '../components/states.tsx';
import { openSample, refresh, setCoder, useCode } from './code-store.ts';

interface Closable {
  onClose(): void;
}

export function CoderDialog({ onClose }: Closable): ReactNode {
  const [name, setName] = useState(useCode.getState().coder);
  const { data: coder } = shortName.safeParse(name);
  const save = (): void => {
    if (!coder) return;
    setCoder(coder);
    onClose();
  };
  const action = (
    <Button variant="primary" isDisabled={!coder} onPress={save}>
      Start coding
    </Button>
  );
  return (
    <Dialog title="Who is coding?" onClose={onClose} actions={action}>
      <TextField
        label="Your name"
        hint="Each coder sees only their own codes. Use a name that no other coder of this project has."
        autoFocus
        maxLength={shortName.maxLength ?? undefined}
        value={name}
        onChange={setName}
        onEnter={save}
      />
    </Dialog>
  );
}

function DeleteDialog({ code, onClose }: Closable & { code: Code }): ReactNode {
  const remove = (): Promise<void> => call('codes.delete', { id: code.id }).then(refresh);
  return (
    <ConfirmDialog title={`Delete “${code.name}”?`} confirmLabel="Delete" isDanger onConfirm={remove} onClose={onClose}>
      <p>Every coder’s verdicts on this code go with it, and so do its predictions. This cannot be undone.</p>
    </ConfirmDialog>
  );
}

/** Without a code, it adds one. */
export function CodeDialog({ code, onClose }: Closable & { code?: Code }): ReactNode {
  const [draft, setDraft] = useState({ name: '', key: '', description: '', ...code });
  const [problem, setProblem] = useState('');
  const [isDeleting, setDeleting] = useState(false);
  if (code && isDeleting) return <DeleteDialog code={code} onClose={onClose} />;

  async function save(): Promise<void> {
    try {
      await call('codes.save', { ...draft, key: draft.key || undefined });
      refresh();
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  const field = (name: 'name' | 'key' | 'description'): { value: string; onChange(value: string): void } => ({
    value: draft[name],
    onChange: (value) => setDraft({ ...draft, [name]: value }),
  });
  const actions = (
    <>
      {code && <Button onPress={() => setDeleting(true)}>Delete…</Button>}
      <Button variant="primary" isDisabled={!draft.name.trim()} onPress={save}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={code ? 'Edit the code' : 'Add a code'} onClose={onClose} actions={actions}>
      <div className="row">
        <TextField className="grow" label="Name" autoFocus {...field('name')} onEnter={save} />
        <TextField
          className="code-key"
          label="Key"
          placeholder="Next free"
          maxLength={1}
          {...field('key')}
          onEnter={save}
        />
      </div>
      <TextField label="When it applies" rows={4} {...field('description')} />
      {problem && <Notice tone="problem">{problem}</Notice>}
    </Dialog>
  );
}

const STRATA_OPTIONS = [
  { value: 'none', label: 'Nothing' } as const,
  ...STRATA.map((value) => ({ value, label: value.replace(/^./, (letter) => letter.toUpperCase()) })),
];

/** `search` holds the filters of the Posts screen, if it was opened from there. */
export function SampleDialog({ search: given, onClose }: Closable & { search?: Search }): ReactNode {
  const [query, setQuery] = useState(given?.query);
  const [name, setName] = useState('');
  const [size, setSize] = useState<number | null>(DEFAULT_SAMPLE_POSTS);
  const [seed, setSeed] = useState<number | null>(1);
  const [strata, setStrata] = useState<Strata | 'none'>('none');
  const { data: count, problem } = useAnswer('posts.count', { search: { ...given, query } });

  async function draw(): Promise<void> {
    const how = { size: size ?? DEFAULT_SAMPLE_POSTS, seed: seed ?? 1, strata: strata === 'none' ? undefined : strata };
    openSample(
      (await call('codes.drawSample', { name: name.trim() || undefined, search: { ...given, query }, ...how })).id,
    );
  }
  const matches = count === undefined ? '' : `${countOf(count, 'post')} to draw from`;
  return (
    <ConfirmDialog title="Draw a sample" confirmLabel="Draw" onConfirm={draw} onClose={onClose}>
      <TextField label="Name" placeholder="Sample" value={name} onChange={setName} />
      <TextField
        label="Search"
        placeholder="All posts"
        hint={
          given
            ? `${matches}, with the filters that are set.`
            : `${matches}. To use filters, draw the sample from Search.`
        }
        problem={problem}
        value={query ?? ''}
        onChange={setQuery}
      />
      <div className="row code-fields">
        <NumberField label="Posts" minValue={1} maxValue={MAX_SAMPLE_POSTS} step={1} value={size} onChange={setSize} />
        <NumberField label="Seed" minValue={1} step={1} value={seed} onChange={setSeed} />
        <Select<Strata | 'none'> label="Stratify by" options={STRATA_OPTIONS} value={strata} onChange={setStrata} />
      </div>
      <p className="small muted">
        {!!count && count <= (size ?? DEFAULT_SAMPLE_POSTS) && 'This takes every matching post, in a random order. '}
        The same seed draws the same posts again. A stratified sample gives each board or period its exact share.
      </p>
    </ConfirmDialog>
  );
}
