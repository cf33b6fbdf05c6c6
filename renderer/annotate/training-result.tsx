import type { ReactNode } from 'react';
import { countOf, formatMeasure } from '../../shared/format.ts';
import type { Label, TrainingReport } from '../../shared/labels.ts';
import { LAYOUT_TYPES } from '../../shared/model.ts';
import { Button } from '../components/button.tsx';
import { Badge, Card } from '../components/display.tsx';
import { Notice } from '../components/states.tsx';
import { adopt, type Training, train, useAnnotate } from './annotate-store.ts';
import { ConfusionMatrix } from './confusion-matrix.tsx';
import { TYPES } from './page-types.ts';
import { WeightBars } from './weight-bars.tsx';

type Comparison = NonNullable<TrainingReport['comparison']>;
type Done = Training & { status: 'done' };

const rightIn = ({ predictions }: Comparison['trained']): number =>
  predictions.filter(({ wanted, given }) => wanted === given).length;

function Summary({ training }: { training: Done }): ReactNode {
  const isStale = useAnnotate((state) => state.labelsRevision !== training.labelsRevision);
  const { comparison } = training.report;
  if (isStale) {
    return (
      <Notice title="The labels have changed." actions={<Button onPress={train}>Train again</Button>}>
        These figures are from before.
      </Notice>
    );
  }
  if (training.isAdopted) {
    return (
      <Notice tone="success" title="Adopted.">
        This project now learns forums with the new model, here and on the command line.
      </Notice>
    );
  }
  const isWorse = comparison !== null && rightIn(comparison.trained) < rightIn(comparison.inUse);
  const action = (
    <Button variant={isWorse ? 'secondary' : 'primary'} onPress={() => adopt(training)}>
      Adopt this model
    </Button>
  );
  if (!comparison) return <Notice title="Trained, but the labels are too few to measure it by." actions={action} />;
  const title = `The new model gets ${rightIn(comparison.trained)} of ${countOf(comparison.trained.predictions.length, 'page')} right.`;
  return (
    <Notice tone={isWorse ? 'warning' : 'info'} title={title} actions={action}>
      The one in use gets {rightIn(comparison.inUse)}.
    </Notice>
  );
}

const MEASURES = ['precision', 'recall'] as const;

function Figures({ trained, inUse, isAdopted }: Comparison & { isAdopted: boolean }): ReactNode {
  return (
    <Card title="Precision and recall" actions={<span className="small muted">Each forum left out in turn</span>}>
      <table className="table train-figures" aria-label="Precision and recall">
        <thead>
          <tr>
            <th>Type</th>
            <th className="numeric" title="Of the pages taken for this type, the share that are">
              Precision
            </th>
            <th className="numeric">{isAdopted ? 'before' : 'in use'}</th>
            <th className="numeric" title="Of the pages of this type, the share that were found">
              Recall
            </th>
            <th className="numeric">{isAdopted ? 'before' : 'in use'}</th>
          </tr>
        </thead>
        <tbody>
          {LAYOUT_TYPES.map((type) => (
            <tr key={type}>
              <th scope="row">
                <Badge hue={TYPES[type].hue}>{TYPES[type].name}</Badge>
              </th>
              {MEASURES.flatMap((measure) => [
                <td key={measure} className="numeric">
                  <strong>{formatMeasure(trained.figures[type][measure])}</strong>
                </td>,
                <td key={`${measure} in use`} className="numeric muted">
                  {formatMeasure(inUse.figures[type][measure])}
                </td>,
              ])}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function TrainingResult({ training, labels }: { training: Done; labels: Label[] }): ReactNode {
  const { comparison, weights, advice } = training.report;
  return (
    <div className="grow scroll padded stack">
      <Summary training={training} />
      {advice.length > 0 && <Notice tone="warning">{advice.join(' ')}</Notice>}
      <div className="train-columns">
        {comparison && (
          <div className="stack">
            <Figures {...comparison} isAdopted={training.isAdopted} />
            <ConfusionMatrix evaluation={comparison.trained} labels={labels} />
          </div>
        )}
        <WeightBars weights={weights} />
      </div>
    </div>
  );
}
