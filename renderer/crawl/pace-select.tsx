import type { ReactNode } from 'react';
import { Select } from '../components/choices.tsx';

const DELAYS = [10, 5, 2, 1, 0.5, 0.2, 0];

function paceLabel(delaySeconds: number): string {
  if (delaySeconds === 0) return 'No pause (your own site)';
  if (delaySeconds === 1) return '1 page a second';
  return delaySeconds > 1
    ? `1 page in ${delaySeconds} seconds`
    : `${Number((1 / delaySeconds).toFixed(1))} pages a second`;
}

export interface PaceSelectProps {
  delaySeconds: number;
  onChange(delaySeconds: number): void;
  isLabelHidden?: boolean;
}

export function PaceSelect({ delaySeconds, onChange, isLabelHidden }: PaceSelectProps): ReactNode {
  const delays = [...new Set([...DELAYS, delaySeconds])].sort((a, b) => b - a);
  const options = delays.map((value) => ({ value: String(value), label: paceLabel(value) }));
  return (
    <Select
      label="Pace"
      isLabelHidden={isLabelHidden}
      options={options}
      value={String(delaySeconds)}
      onChange={(value) => onChange(Number(value))}
    />
  );
}
