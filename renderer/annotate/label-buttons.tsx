import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { ToggleButton } from 'react-aria-components';
import { PAGE_TYPES, type PageType } from '../../shared/page.ts';
import { Kbd } from '../components/display.tsx';
import { labelPage } from './annotate-store.ts';
import { TYPES } from './page-types.ts';

export const LabelButtons = ({
  chosen,
  isDisabled,
}: {
  chosen: PageType | undefined;
  isDisabled: boolean;
}): ReactNode => (
  <fieldset className="annotate-types" aria-label="Label this page">
    {PAGE_TYPES.map((type) => (
      <ToggleButton
        key={type}
        className="annotate-type row"
        data-hue={TYPES[type].hue}
        isSelected={type === chosen}
        isDisabled={isDisabled}
        onChange={() => labelPage(type)}
      >
        <Kbd>{TYPES[type].key}</Kbd>
        <strong>{TYPES[type].name}</strong>
        <span className="grow small muted truncate">{TYPES[type].hint}</span>
        {type === chosen && <Check />}
      </ToggleButton>
    ))}
  </fieldset>
);
