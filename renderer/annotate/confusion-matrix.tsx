import { type ReactNode, useState } from 'react';
import { ToggleButton } from 'react-aria-components';
import { countOf } from '../../shared/format.ts';
import type { Label } from '../../shared/labels.ts';
import { type Evaluation, LAYOUT_TYPES, type LayoutType } from '../../shared/model.ts';
import { Card } from '../components/display.tsx';
import { LabelLink } from './label-list.tsx';
import { TYPES } from './page-types.ts';

interface Cell {
  wanted: LayoutType;
  given: LayoutType;
}

const isSame = (a: Cell, b: Cell): boolean => a.wanted === b.wanted && a.given === b.given;

export function ConfusionMatrix({ evaluation, labels }: { evaluation: Evaluation; labels: Label[] }): ReactNode {
  const { confusion, predictions } = evaluation;
  const [chosen, setChosen] = useState<Cell | null>(null);
  const listed = predictions.filter((prediction) =>
    chosen ? isSame(prediction, chosen) : prediction.wanted !== prediction.given,
  );

  const cell = (at: Cell): ReactNode => {
    const count = confusion[at.wanted][at.given];
    return (
      <td key={at.given}>
        <ToggleButton
          className="train-cell numeric"
          data-hue={count === 0 ? undefined : at.wanted === at.given ? 'green' : 'red'}
          aria-label={`${countOf(count, `${at.wanted} page`)} taken for ${at.given}`}
          isDisabled={count === 0}
          isSelected={chosen !== null && isSame(at, chosen)}
          onChange={(isSelected) => setChosen(isSelected ? at : null)}
        >
          {count}
        </ToggleButton>
      </td>
    );
  };

  return (
    <Card title="Confusion matrix" actions={<span className="small muted">Click a cell for its pages</span>}>
      <table className="train-matrix" aria-label="Confusion matrix">
        <thead className="small muted">
          <tr>
            <th>Labelled</th>
            {LAYOUT_TYPES.map((given) => (
              <th key={given}>Taken for {given}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {LAYOUT_TYPES.map((wanted) => (
            <tr key={wanted}>
              <th scope="row">{TYPES[wanted].name}</th>
              {LAYOUT_TYPES.map((given) => cell({ wanted, given }))}
            </tr>
          ))}
        </tbody>
      </table>
      {listed.length > 0 && (
        <ul className="train-pages plain-list scroll" aria-label={chosen ? 'Pages of the cell' : 'Mistakes'}>
          {listed.map(({ id, given }) => {
            const label = labels.find(({ key }) => key === id);
            return (
              label && (
                <li key={id} className="annotate-label row">
                  <LabelLink label={label} />
                  <span className="small muted">taken for {given}</span>
                </li>
              )
            );
          })}
        </ul>
      )}
    </Card>
  );
}
