import { CircleHelp, Download, ListFilter, Search as SearchIcon, X } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button as AriaButton, Dialog as AriaDialog, DialogTrigger } from 'react-aria-components';
import { MOODS } from '../../shared/corpus.ts';
import type { Hue } from '../../shared/overlay.ts';
import type { ForumOutline } from '../../shared/reading.ts';
import type { Search } from '../../shared/search.ts';
import { useShortcuts } from '../app/hooks.ts';
import { CodeFilter, codeLabel, SampleButton, useCodebook } from '../code/code-search.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { Checkbox, Select } from '../components/choices.tsx';
import { Popover } from '../components/floating.tsx';
import { SentimentButton } from '../sentiment/sentiment-button.tsx';
import { AuthorField } from './author-field.tsx';
import { DayFields } from './day-fields.tsx';
import { ExportDialog } from './export-dialog.tsx';
import type { PostsView } from './posts-store.ts';
import { TypedField } from './typed-field.tsx';
import { formatDays, languageName, MOOD_LOOKS } from './words.ts';

const SYNTAX = [
  ['chain rust', 'both words; case and accents are ignored'],
  ['"rear brake"', 'the exact phrase'],
  ['brak*', 'words that start so'],
  ['tyre OR tire', 'either word'],
  ['brake NOT disc', 'the first without the second'],
  ['a NEAR/5 b', 'at most 5 words apart; NEAR alone allows 10'],
  ['(a OR b) c', 'brackets group'],
  ['title:wheel', 'threads by their title'],
  ['author:ann', 'posts by their author'],
];

const MOOD_OPTIONS = [
  { value: 'any', label: 'Any' },
  ...MOODS.map((value) => ({ value, label: MOOD_LOOKS[value].label })),
] as const;

/** Something that narrows or joins the search. Pressing it takes it away. */
export const Chip = ({ hue, children, onRemove }: { hue?: Hue; children: string; onRemove(): void }): ReactNode => (
  <AriaButton className="posts-chip row" data-hue={hue} aria-label={`Remove ${children}`} onPress={onRemove}>
    <span className="truncate">{children}</span>
    <X />
  </AriaButton>
);

function Filters({ view }: { view: PostsView }): ReactNode {
  const { search, narrow } = view;
  return (
    <AriaDialog className="posts-filters stack" aria-label="Filters">
      <AuthorField view={view} />
      <div className="row">
        <DayFields view={view} />
      </div>
      <Select
        label="Sentiment"
        options={MOOD_OPTIONS}
        value={search.mood ?? 'any'}
        onChange={(mood) => narrow({ mood: mood === 'any' ? undefined : mood })}
      />
      <CodeFilter search={search} narrow={narrow} />
      <Checkbox isSelected={search.isNew ?? false} onChange={(isNew) => narrow({ isNew: isNew || undefined })}>
        New since the last update
      </Checkbox>
      <Checkbox
        isSelected={search.wholeThreads ?? false}
        onChange={(isOn) => narrow({ wholeThreads: isOn || undefined })}
        hint="A thread whose title matches counts with all its posts."
      >
        Whole threads
      </Checkbox>
    </AriaDialog>
  );
}

/** Each filter in force, and the change that takes it away. */
function chipsOf({ author, from, to, mood, language, isNew, wholeThreads, afterId }: Search): [string, Search][] {
  const chips: [string | false | undefined, Search][] = [
    [author && `By ${author}`, { author: undefined, memberId: undefined }],
    [(from || to) && `${formatDays(from, to)} UTC`, { from: undefined, to: undefined }],
    [mood && MOOD_LOOKS[mood].label, { mood: undefined }],
    [language && languageName(language), { language: undefined }],
    [isNew && 'New since the last update', { isNew: undefined }],
    [wholeThreads && 'Whole threads', { wholeThreads: undefined }],
    [afterId !== undefined && 'Unread', { afterId: undefined }],
  ];
  return chips.filter((chip): chip is [string, Search] => Boolean(chip[0]));
}

export function SearchBar({ view, outline }: { view: PostsView; outline: ForumOutline[] }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [isExporting, setExporting] = useState(false);
  useShortcuts(['/'], () => field.current?.select());
  const code = codeLabel(view.search, useCodebook());
  const forum = outline.find(({ id }) => id === view.search.forumId);
  return (
    <search className="toolbar posts-bar row">
      <TypedField
        className="posts-query"
        label="Search posts"
        isLabelHidden
        type="search"
        icon={SearchIcon}
        placeholder="Search posts"
        inputRef={field}
        value={view.search.query}
        onSettle={(query) => view.narrow({ query })}
      />
      <DialogTrigger>
        <IconButton icon={CircleHelp} label="How to search" />
        <Popover placement="bottom start">
          <AriaDialog aria-label="How to search">
            <dl className="posts-syntax">
              {SYNTAX.map(([example, meaning]) => (
                <div key={example}>
                  <dt className="mono">{example}</dt>
                  <dd className="muted">{meaning}</dd>
                </div>
              ))}
            </dl>
          </AriaDialog>
        </Popover>
      </DialogTrigger>
      <DialogTrigger>
        <Button icon={ListFilter}>Filter</Button>
        <Popover placement="bottom start">
          <Filters view={view} />
        </Popover>
      </DialogTrigger>
      <div className="posts-chips row grow">
        {chipsOf(view.search).map(([label, change]) => (
          <Chip key={label} onRemove={() => view.narrow(change)}>
            {label}
          </Chip>
        ))}
        {code && <Chip onRemove={() => view.narrow({ codeId: undefined, codedBy: undefined })}>{code}</Chip>}
      </div>
      <SampleButton search={view.search} />
      <SentimentButton search={view.search} />
      <Button icon={Download} onPress={() => setExporting(true)}>
        Export…
      </Button>
      {isExporting && <ExportDialog search={view.search} forumName={forum?.name} onClose={() => setExporting(false)} />}
    </search>
  );
}
