import { Check, ChevronLeft, ChevronRight, Dices, Ellipsis, Pencil, Plus, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { ToggleButton } from 'react-aria-components';
import { type Code, isFullyCoded, type SampledPost } from '../../shared/codes.ts';
import { formatCount } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { useShortcuts } from '../app/hooks.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Select, Switch } from '../components/choices.tsx';
import { ConfirmDialog } from '../components/dialog.tsx';
import { Badge, Kbd, Progress } from '../components/display.tsx';
import { TextField } from '../components/fields.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { judge, move, openSample, saveNote, undo, useCode } from './code-store.ts';

interface PanelProps {
  codes: Code[];
  post: SampledPost | undefined;
  onDraw(): void;
  /** Without a code, to add one. */
  onEdit(code?: Code): void;
}

const eitherCase = (keys: string[]): string[] => [...keys, ...keys.map((key) => key.toUpperCase())];

function SampleProgress({ codes, post, onDraw }: PanelProps): ReactNode {
  const { samples, sampleId, review, posts, at } = useCode();
  const [isDeleting, setDeleting] = useState(false);
  const sample = review ? undefined : samples.find(({ id }) => id === sampleId);
  const done = posts.filter((each) => isFullyCoded(each, codes)).length;
  return (
    <div className="annotate-page stack">
      <div className="row">
        <Select<number>
          className="grow"
          label="Sample"
          isLabelHidden
          placeholder={review ? 'Posts to look at again' : 'No sample yet'}
          isDisabled={samples.length === 0}
          options={samples.map(({ id, name }) => ({ value: id, label: name }))}
          value={sample?.id ?? null}
          onChange={openSample}
        />
        <Menu trigger={<IconButton icon={Ellipsis} label="Samples" />}>
          <MenuItem icon={Dices} onAction={onDraw}>
            Draw a sample…
          </MenuItem>
          <MenuItem icon={Trash2} isDanger isDisabled={!sample} onAction={() => setDeleting(true)}>
            Delete this sample…
          </MenuItem>
        </Menu>
      </div>
      {sample && <p className="small muted breakable">{sample.method}</p>}
      {posts.length > 0 && (
        <>
          <Progress label="Posts coded" share={done / posts.length} />
          <div className="row small numeric">
            <span className="grow muted">
              {formatCount(done)} of {formatCount(posts.length)} coded
            </span>
            {post && isFullyCoded(post, codes) && <Badge hue="green">Coded</Badge>}
            <IconButton
              icon={ChevronLeft}
              size="small"
              label="Previous post"
              isDisabled={at === 0}
              onPress={() => move(-1)}
            />
            {post ? formatCount(at + 1) : 'End'}
            <IconButton icon={ChevronRight} size="small" label="Next post" isDisabled={!post} onPress={() => move(1)} />
          </div>
        </>
      )}
      {sample && isDeleting && (
        <ConfirmDialog
          title={`Delete “${sample.name}”?`}
          confirmLabel="Delete"
          isDanger
          onConfirm={() => call('codes.deleteSample', { id: sample.id }).then(() => openSample(undefined))}
          onClose={() => setDeleting(false)}
        >
          <p>The codes that its posts were given stay.</p>
        </ConfirmDialog>
      )}
    </div>
  );
}

function Note({ post }: { post: SampledPost }): ReactNode {
  const [note, setNote] = useState(post.note);
  const field = useRef<HTMLInputElement>(null);
  useShortcuts(eitherCase(['n']), () => field.current?.focus());
  return (
    <TextField
      label="Note"
      isLabelHidden
      placeholder="A note on this post (N)"
      inputRef={field}
      value={note}
      onChange={setNote}
      onBlur={() => note !== post.note && saveNote(post.uid, note)}
      onEnter={() => field.current?.blur()}
    />
  );
}

export function CodePanel(props: PanelProps): ReactNode {
  const { codes, post, onEdit } = props;
  const { goesOn, coder } = useCode();
  useShortcuts([...eitherCase([...codes.map(({ key }) => key), 'u']), '.', ','], (pressed) => {
    const key = pressed.toLowerCase();
    if (key === ',') move(-1);
    else if (key !== 'u') judge(codes.find((code) => code.key === key));
    else if (coder) undo();
  });
  const hasCode = codes.some(({ id }) => post?.verdicts[id]);
  return (
    <aside className="annotate-panel" aria-label="Coding">
      <SampleProgress {...props} />
      <div className="code-book stack grow scroll">
        <div className="row">
          <h2 className="grow">Codebook</h2>
          <Button variant="ghost" size="small" icon={Plus} onPress={() => onEdit()}>
            Add a code…
          </Button>
        </div>
        {codes.length === 0 && (
          <p className="muted">Add a code for each thing that you want to count, such as “complaint”.</p>
        )}
        {codes.map((code) => (
          <div key={code.id} className="row">
            <ToggleButton
              className="annotate-type code-choice row grow"
              data-hue="blue"
              isSelected={post?.verdicts[code.id] === true}
              isDisabled={!post}
              onChange={() => judge(code)}
            >
              <Kbd>{code.key.toUpperCase()}</Kbd>
              <span className="grow breakable">
                <strong>{code.name}</strong>
                {code.description && <span className="code-description small muted">{code.description}</span>}
              </span>
              {post?.verdicts[code.id] && <Check />}
            </ToggleButton>
            <IconButton icon={Pencil} size="small" label={`Edit ${code.name}`} onPress={() => onEdit(code)} />
          </div>
        ))}
      </div>
      <div className="code-foot stack">
        {post && <Note key={`${post.uid} ${post.note}`} post={post} />}
        <div className="row">
          <Button className="grow" isDisabled={!post || codes.length === 0} onPress={() => judge()}>
            {hasCode ? 'Done, next' : 'No code applies'} <Kbd>.</Kbd>
          </Button>
          <Button icon={Undo2} isDisabled={!coder} onPress={undo}>
            Undo <Kbd>U</Kbd>
          </Button>
        </div>
        <Switch isSelected={goesOn} onChange={(isOn) => useCode.setState({ goesOn: isOn })}>
          Go on as soon as a code is given
        </Switch>
      </div>
    </aside>
  );
}
