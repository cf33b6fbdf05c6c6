import type { ReactNode } from 'react';
import { formatPercent } from '../../shared/format.ts';

/** The share of relevant pages so far, from the first page to the latest, on a scale of 0 to 100%. */
export function HarvestChart({ curve }: { curve: number[] }): ReactNode {
  const [first, last] = [curve[0] ?? 0, curve.at(-1) ?? 0];
  const rates = curve.length > 1 ? curve : [first, last];
  const line = rates.map((rate, at) => `${at / (rates.length - 1)},${1 - rate}`).join(' ');
  return (
    <svg
      className="topics-harvest"
      viewBox="0 0 1 1"
      preserveAspectRatio="none"
      role="img"
      aria-label={`Harvest rate over time, from ${formatPercent(first)} to ${formatPercent(last)}`}
    >
      <polygon points={`0,1 ${line} 1,1`} />
      <polyline points={line} />
    </svg>
  );
}
