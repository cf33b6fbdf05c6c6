import './train.css';
import { ChartNoAxesColumn, Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../shared/format.ts';
import type { LabelsOverview } from '../../shared/ipc/labels.ts';
import { formatDate } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import { Segmented } from '../components/choices.tsx';
import { EmptyState, ErrorState, Spinner } from '../components/states.tsx';
import { adopt, type Training, train, useAnnotate } from './annotate-store.ts';
import { TrainingResult } from './training-result.tsx';

const SOURCES = [
  { value: 'alone', label: 'My labels alone' },
  { value: 'together', label: 'With the built-in examples' },
] as const;

const toLabelling = <Button onPress={() => useAnnotate.setState({ tab: 'label' })}>Label pages</Button>;

function ModelInUse({ adopted }: Pick<LabelsOverview, 'adopted'>): ReactNode {
  if (!adopted) return <span className="muted truncate">In use: the built-in model</span>;
  const source = `${countOf(adopted.labels, 'label')}${adopted.withBuiltIn ? ' and the built-in examples' : ''}`;
  return (
    <>
      <span className="muted truncate" title={`Adopted on ${formatDate(adopted.adoptedAt)}`}>
        In use: your model, from {source}
      </span>
      <Button onPress={() => adopt(null)}>Go back to built-in</Button>
    </>
  );
}

function Outcome({ training, overview }: { training: Training; overview: LabelsOverview }): ReactNode {
  if (training.status === 'failed')
    return <ErrorState title="Training failed" problem={training.problem} onRetry={train} />;
  if (training.status === 'running') {
    return (
      <p className="train-busy row grow muted" role="status">
        <Spinner /> Training, and testing with each forum left out in turn…
      </p>
    );
  }
  if (training.status === 'done') {
    if (training.report.trained) return <TrainingResult training={training} labels={overview.labels} />;
    return (
      <EmptyState icon={Tags} title="Too few labels to train on" actions={toLabelling}>
        {training.report.advice.join(' ')}
      </EmptyState>
    );
  }
  if (overview.labels.length === 0) {
    return (
      <EmptyState icon={Tags} title="No labels yet" actions={toLabelling}>
        Label the pages of a few forums, or import a label file, and then train a model on them here.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ChartNoAxesColumn} title={`${countOf(overview.labels.length, 'label')} to train on`}>
      Press Train to see how a model made from them compares with the one in use. Nothing changes until you adopt it.
    </EmptyState>
  );
}

export function TrainTab({ overview }: { overview: LabelsOverview }): ReactNode {
  const { training, withBuiltIn } = useAnnotate();
  const isRunning = training.status === 'running';
  const choose = (source: 'alone' | 'together'): void => {
    useAnnotate.setState({ withBuiltIn: source === 'together' });
    // The figures on show must always be those of the choice on show.
    if (training.status !== 'none') void train();
  };
  return (
    <>
      <div className="train-bar toolbar row">
        <Segmented
          label="Train on"
          options={SOURCES}
          value={withBuiltIn ? 'together' : 'alone'}
          isDisabled={isRunning}
          onChange={choose}
        />
        <Button
          variant={training.status === 'none' ? 'primary' : 'secondary'}
          isDisabled={isRunning || overview.labels.length === 0}
          onPress={train}
        >
          Train
        </Button>
        <span className="grow" />
        <ModelInUse adopted={overview.adopted} />
      </div>
      <Outcome training={training} overview={overview} />
    </>
  );
}
