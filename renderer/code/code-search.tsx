// Codes on the Posts screen.
import './code.css';
import { Bot, Dices, ListChecks, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CODE_SOURCES, type Code, describeCode, labelOfCode, type PostCode, SOURCE_WORDS } from '../../shared/codes.ts';
import { comparisonWithCode, MAX_COMPARISONS, type Search, searchesOf } from '../../shared/search.ts';
import { useAnswer } from '../app/hooks.ts';
import { IconButton } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { Badge } from '../components/display.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import type { PostsView } from '../posts/posts-store.ts';
import { SampleDialog } from './dialogs.tsx';

const ANY_CODE = 0;
const SOURCE_OPTIONS = CODE_SOURCES.map((value) => ({ value, label: SOURCE_WORDS[value] }));

export const useCodebook = (): Code[] | undefined => useAnswer('codes.overview', {}).data?.codes;

export const codeLabel = ({ codeId, codedBy }: Search, codes: Code[] | undefined): string | undefined =>
  codeId && codes ? labelOfCode(codes.find(({ id }) => id === codeId)?.name, codedBy) : undefined;

export function CodeFilter({ search, narrow }: Pick<PostsView, 'search' | 'narrow'>): ReactNode {
  const codes = useCodebook();
  if (!codes?.length) return null;
  return (
    <>
      <Select
        label="Code"
        options={[{ value: ANY_CODE, label: 'Any' }, ...codes.map(({ id, name }) => ({ value: id, label: name }))]}
        value={search.codeId ?? ANY_CODE}
        onChange={(id) => narrow(id ? { codeId: id } : { codeId: undefined, codedBy: undefined })}
      />
      {search.codeId && (
        <Select
          label="Where it is"
          options={SOURCE_OPTIONS}
          value={search.codedBy ?? 'person'}
          onChange={(codedBy) => narrow({ codedBy })}
        />
      )}
    </>
  );
}

/** Says so while a search or a chart counts by predictions that some posts lack. */
export function PredictionGaps({ view, refreshKey }: { view: PostsView; refreshKey: unknown }): ReactNode {
  const searches = searchesOf(view.search, view.compared).flatMap(({ codeId, codedBy }) =>
    codeId ? { codeId, codedBy } : [],
  );
  const { data } = useAnswer('codes.predictionGaps', searches.length > 0 ? { searches } : null, refreshKey);
  return data?.map((gap) => (
    <p key={gap} className="code-gap row small" role="status" data-hue="orange">
      <TriangleAlert /> {gap}
    </p>
  ));
}

export function CodeLines({ view: { compared, update } }: { view: PostsView }): ReactNode {
  const { codes = [], predictedIds = [] } = useAnswer('codes.overview', {}).data ?? {};
  const lines = codes
    .flatMap((code) =>
      (predictedIds.includes(code.id) ? CODE_SOURCES : [undefined]).map((source) => comparisonWithCode(code, source)),
    )
    .filter((line) => compared.every(({ label }) => label !== line.label));
  if (lines.length === 0 || compared.length >= MAX_COMPARISONS) return null;
  return (
    <Menu trigger={<IconButton icon={ListChecks} size="small" label="Add a line for a code" />}>
      {lines.map((line) => (
        <MenuItem key={line.label} onAction={() => update({ compared: [...compared, line] })}>
          {line.label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function SampleButton({ search }: { search: Search }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Dices} label="Draw a sample to code" onPress={() => setOpen(true)} />
      {isOpen && <SampleDialog search={search} onClose={() => setOpen(false)} />}
    </>
  );
}

export const CodeBadges = ({ codes = [] }: { codes?: PostCode[] }): ReactNode =>
  codes.map((code) => (
    <span key={code.name} className="code-badge" title={describeCode(code)}>
      <Badge hue={code.isPredicted ? 'gray' : 'blue'}>
        {code.isPredicted && <Bot role="img" aria-label="Predicted" />}
        <span className="truncate">{code.name}</span>
      </Badge>
    </span>
  ));
