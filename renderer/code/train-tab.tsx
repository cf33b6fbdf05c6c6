import { Bot, CircleHelp, Ellipsis, ListChecks, Play, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import {
  type Code,
  type CodeProgress,
  type CodeReport,
  type CodeSource,
  type CodeStanding,
  describeProgress,
  type FeatureKind,
  type Trainings,
} from '../../shared/codes.ts';
import { messageOf } from '../../shared/errors.ts';
import { countOf, formatCount, formatMeasure } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { useAnswer, useStudioEvent } from '../app/hooks.ts';
import { navigate } from '../app/navigation.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Segmented } from '../components/choices.tsx';
import { Card, Progress } from '../components/display.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { EmptyState, ErrorState, Loading, Notice } from '../components/states.tsx';
import { usePostsView } from '../posts/posts-store.ts';
import { openSample, useCode } from './code-store.ts';

interface Training extends Trainings {
  features: FeatureKind;
  isRunning: boolean;
  progress?: CodeProgress;
  problem?: string;
}

const useTraining = create<Training>(() => ({ features: 'words', isRunning: false, reports: [], skipped: [] }));

const FEATURE_OPTIONS = [
  { value: 'words', label: 'Words' },
  { value: 'encoder', label: 'Language model' },
] as const;

async function run<Result extends Trainings>(work: Promise<Result | null>): Promise<Result | null> {
  useTraining.setState({ isRunning: true, progress: undefined, problem: undefined });
  try {
    const result = await work;
    if (result) useTraining.setState({ reports: result.reports, skipped: result.skipped });
    return result;
  } catch (error) {
    useTraining.setState({ problem: messageOf(error), skipped: [] });
    return null;
  } finally {
    useTraining.setState({ isRunning: false });
  }
}

const trainedOn = ({ features, posts }: CodeReport): string =>
  `${features === 'words' ? 'Words' : 'Language model'}, ${countOf(posts, 'post')}`;

function CodeMenu({ code: { id: codeId, name, applied } }: { code: CodeStanding }): ReactNode {
  const { features, isRunning } = useTraining();
  const { update } = usePostsView(undefined);
  const show = (codedBy: CodeSource): void => {
    update({ search: { codeId, codedBy }, open: null, members: null });
    navigate({ screen: 'search' });
  };
  const codeUncertain = async (): Promise<void> => {
    const result = await run(call('codes.sampleUncertain', { features, codeId }));
    if (result) openSample(result.sample.id);
  };
  return (
    <Menu trigger={<IconButton icon={Ellipsis} size="small" label={`More for ${name}`} />}>
      <MenuItem icon={CircleHelp} isDisabled={isRunning} onAction={codeUncertain}>
        Code the least certain posts
      </MenuItem>
      <MenuItem icon={Play} isDisabled={isRunning} onAction={() => run(call('codes.apply', { features, codeId }))}>
        Apply only this code
      </MenuItem>
      <MenuItem icon={UserRound} onAction={() => show('person')}>
        Show the posts that people coded
      </MenuItem>
      <MenuItem icon={Bot} isDisabled={!applied} onAction={() => show('model')}>
        Show the predicted posts
      </MenuItem>
    </Menu>
  );
}

function CodeRow({ code }: { code: CodeStanding }): ReactNode {
  const { name, yes, no, applied } = code;
  const report = useTraining(({ reports }) => reports.find((each) => each.code === name)) ?? applied?.report;
  const isApplied = JSON.stringify({ ...report, code: '' }) === JSON.stringify({ ...applied?.report, code: '' });
  return (
    <tr>
      <th scope="row">{name}</th>
      <td className="numeric">{formatCount(yes)}</td>
      <td className="numeric">{formatCount(no)}</td>
      <td className="muted">{report ? trainedOn(report) : 'Not trained'}</td>
      <td className="numeric">{formatMeasure(report?.precision ?? null)}</td>
      <td className="numeric">{formatMeasure(report?.recall ?? null)}</td>
      <td className="numeric">
        {applied ? countOf(applied.predicted, 'post') : '–'}
        {applied && !isApplied && <span className="code-description small muted">by another model</span>}
        {!!applied?.missing && (
          <span className="code-description small muted">{formatCount(applied.missing)} not yet seen</span>
        )}
      </td>
      <td className="numeric">
        <CodeMenu code={code} />
      </td>
    </tr>
  );
}

function Working(): ReactNode {
  const progress = useTraining((state) => state.progress);
  return (
    <div className="row">
      <div className="grow">
        <Progress label="Training" share={progress ? progress.done / progress.total : null} />
      </div>
      <span className="small muted numeric">{progress && describeProgress(progress)}</span>
      <Button onPress={() => call('codes.stop', {})}>Stop</Button>
    </div>
  );
}

export function TrainTab({ codes }: { codes: Code[] }): ReactNode {
  const { features, isRunning, skipped, problem: failure } = useTraining();
  const revision = useCode((state) => state.revision);
  const { data, problem, reload } = useAnswer('codes.standing', {}, `${revision} ${isRunning}`);
  useStudioEvent('codes.progress', (progress) => useTraining.setState({ progress }));
  if (codes.length === 0) {
    return (
      <EmptyState icon={ListChecks} title="Nothing to train on">
        Add a code, and code a sample with it first.
      </EmptyState>
    );
  }
  if (problem) return <ErrorState problem={problem} onRetry={reload} />;
  if (!data) return <Loading />;
  const actions = (
    <>
      {data.hasEncoder && (
        <Segmented
          label="What to train on"
          options={FEATURE_OPTIONS}
          value={features}
          isDisabled={isRunning}
          onChange={(next) => useTraining.setState({ features: next })}
        />
      )}
      <Button isDisabled={isRunning} onPress={() => run(call('codes.train', { features }))}>
        Train
      </Button>
      <Button variant="primary" isDisabled={isRunning} onPress={() => run(call('codes.apply', { features }))}>
        Apply to all posts
      </Button>
    </>
  );
  return (
    <div className="code-page stack grow scroll padded">
      <Card title="A model for each code" actions={actions}>
        {isRunning && <Working />}
        {failure && <Notice tone="problem">{failure}</Notice>}
        {skipped.length > 0 && <Notice tone="warning">{skipped.join(' ')}</Notice>}
        <table className="table">
          <thead>
            <tr>
              <th>Code</th>
              <th className="numeric">Coded yes</th>
              <th className="numeric">Coded no</th>
              <th>Trained on</th>
              <th className="numeric">Precision</th>
              <th className="numeric">Recall</th>
              <th className="numeric">Predicted</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {data.codes.map((code) => (
              <CodeRow key={code.id} code={code} />
            ))}
          </tbody>
        </table>
        <p className="small muted">
          Precision is the share of a model’s finds that are right. Recall is the share of the posts with the code that
          it finds. Both are measured on coded posts that were left out of training. A prediction never replaces a
          person’s code.
          {!data.hasEncoder && ' Once the language model has been downloaded, codes can be trained on it too.'}
        </p>
      </Card>
    </div>
  );
}
