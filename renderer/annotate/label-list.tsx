import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { Label } from '../../shared/labels.ts';
import { IconButton } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { deleteLabel, openPage } from './annotate-store.ts';
import { TYPES } from './page-types.ts';
import type { SeedForum } from './seed-forums.ts';

/** A labelled page, which a click opens again. */
export const LabelLink = ({ label }: { label: Label }): ReactNode => (
  <AriaButton className="annotate-open row grow" onPress={() => openPage(label.url)}>
    <Badge hue={TYPES[label.type].hue}>{TYPES[label.type].name}</Badge>
    <span className="truncate" title={label.url}>
      {label.title}
    </span>
  </AriaButton>
);

export function LabelList({ forum, shownKey }: { forum: SeedForum; shownKey: string | undefined }): ReactNode {
  if (forum.labels.length === 0) return null;
  return (
    <section className="annotate-section">
      <h2 className="annotate-heading truncate">Labels in {forum.name}</h2>
      <ul className="plain-list" aria-label="Labels">
        {forum.labels.toReversed().map((label) => (
          <li key={label.key} className="annotate-label row" aria-current={label.key === shownKey}>
            <LabelLink label={label} />
            <IconButton
              icon={Trash2}
              size="small"
              label={`Delete the label of ${label.title}`}
              onPress={() => deleteLabel(label.key)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
