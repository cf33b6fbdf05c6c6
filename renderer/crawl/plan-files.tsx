import type { ReactNode } from 'react';
import { DEFAULT_MAX_FILE_MEGABYTES, type FileEstimate } from '../../shared/files.ts';
import { countOf, formatBytes } from '../../shared/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { Select, Switch } from '../components/choices.tsx';
import { NumberField } from '../components/fields.tsx';
import type { Draft } from './plan-draft.ts';

const HOSTS = [
  { value: 'all', label: 'Wherever they are' },
  { value: 'own', label: 'Only from the forum’s own site' },
] as const;

interface Props {
  forumId: number;
  pagesLeft: number;
  draft: Draft;
  edit(change: Partial<Draft>): void;
}

function describe(estimate: FileEstimate | null | undefined): string {
  if (!estimate) return '';
  if (estimate.files === 0) return 'The threads read so far show nothing more to save.';
  return `Going by the threads read so far, roughly ${countOf(estimate.files, 'file')} and ${formatBytes(estimate.bytes)} more.`;
}

export function PlanFiles({ forumId, pagesLeft, draft, edit }: Props): ReactNode {
  const { data: estimate } = useAnswer('crawl.estimateFiles', { forumId, pagesLeft });
  return (
    <>
      <Switch
        isSelected={draft.files}
        onChange={(files) => edit({ files })}
        hint={`With avatars, smilies and the site’s design. ${describe(estimate)}`}
      >
        Save pictures and attachments
      </Switch>
      {draft.files && (
        <div className="field-pair">
          <Select<Draft['fileHosts']>
            label="Fetch files"
            options={HOSTS}
            value={draft.fileHosts}
            onChange={(fileHosts) => edit({ fileHosts })}
          />
          <NumberField
            label="Largest file, in MB"
            placeholder={String(DEFAULT_MAX_FILE_MEGABYTES)}
            minValue={1}
            step={1}
            value={draft.maxFileMegabytes}
            onChange={(maxFileMegabytes) => edit({ maxFileMegabytes })}
          />
        </div>
      )}
    </>
  );
}
