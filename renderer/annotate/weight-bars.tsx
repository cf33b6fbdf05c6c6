import { type ReactNode, useState } from 'react';
import type { FeatureWeight } from '../../shared/model.ts';
import { Button } from '../components/button.tsx';
import { Card } from '../components/display.tsx';
import { TYPES } from './page-types.ts';

/** As many as fit a small window. */
const SHOWN_AT_FIRST = 16;
const CLASSIFIERS = ['index', 'thread'] as const;

export function WeightBars({ weights }: { weights: FeatureWeight[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const heaviest = Math.max(...weights.flatMap((weight) => CLASSIFIERS.map((type) => Math.abs(weight[type]))));
  const toggle = (
    <Button variant="link" size="small" onPress={() => setWhole(!isWhole)}>
      {isWhole ? 'Show the heaviest' : `Show all ${weights.length}`}
    </Button>
  );
  return (
    <Card title="What the model weighs" actions={toggle}>
      <table className="train-weights small" aria-label="Weights">
        <thead className="muted">
          <tr>
            <th>Left counts against, right for</th>
            {CLASSIFIERS.map((type) => (
              <th key={type}>{TYPES[type].name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weights.slice(0, isWhole ? undefined : SHOWN_AT_FIRST).map((weight) => (
            <tr key={weight.feature}>
              <th scope="row" className="truncate" title={weight.label}>
                {weight.label}
              </th>
              {CLASSIFIERS.map((type) => (
                <td key={type} title={weight[type].toFixed(2)}>
                  <div
                    className="train-weight"
                    data-hue={TYPES[type].hue}
                    role="img"
                    aria-label={weight[type].toFixed(2)}
                    data-against={weight[type] < 0 || undefined}
                    style={{ width: `${(50 * Math.abs(weight[type])) / heaviest}%` }}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
