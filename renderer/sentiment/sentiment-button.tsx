import { Download, FolderOpen, Smile, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf, formatCount, formatPercent } from '../../shared/format.ts';
import type { Search } from '../../shared/search.ts';
import { type ScoringProgress, type ScoringStatus, splitJargon } from '../../shared/sentiment.ts';
import { call } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Switch } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Progress } from '../components/display.tsx';
import { TextField } from '../components/fields.tsx';
import { Notice } from '../components/states.tsx';
import { attempt } from '../components/toast-store.ts';
import { CheckDialog } from './check-dialog.tsx';
import { useScoringStatus } from './use-scoring.ts';

const megabytes = (bytes: number): string => formatCount(Math.round(bytes / 1e6));

function progressText({ stage, done, total }: ScoringProgress): string {
  if (stage === 'downloading') return `Downloaded ${megabytes(done)} of ${megabytes(total)} MB`;
  return total === 0
    ? 'Loading the model'
    : `Scored ${formatCount(done)} of ${countOf(total, 'post')}. The others count as not scored meanwhile.`;
}

async function chooseFolder(): Promise<void> {
  const [file] = await call('files.chooseCopy', { isFolder: true, title: 'Choose the folder with the model' });
  if (file) await call('sentiment.turnOn', { file });
}

function Jargon({ jargon }: { jargon: string[] }): ReactNode {
  const [typed, setTyped] = useState(jargon.join(', '));
  const isChanged = splitJargon(typed).join() !== jargon.join();
  return (
    <>
      <TextField
        label="Muted jargon"
        hint="Words and phrases that only sound like feeling on this forum, between commas. The model is not shown them."
        placeholder="killer, damage, critical hit"
        rows={2}
        value={typed}
        onChange={setTyped}
      />
      <div className="row">
        <Button isDisabled={!isChanged} onPress={() => call('sentiment.mute', { jargon: splitJargon(typed) })}>
          Score again with these muted
        </Button>
      </div>
    </>
  );
}

function ModelSettings({ status }: { status: ScoringStatus }): ReactNode {
  const { isOn, isModelPresent, modelBytes, progress, problem, scoredBy, jargon } = status;
  const turnOn = (): Promise<void> => call('sentiment.turnOn', {});
  const turnOff = (): Promise<void> => call('sentiment.turnOff', {});
  return (
    <>
      <p className="muted">
        The lexicon rates the words of English posts. The language model reads many languages, and in a search it gives
        the opinion of the thing searched for. It runs on this computer, and no post leaves it.
      </p>
      {(isModelPresent || isOn) && (
        <Switch
          isSelected={isOn}
          hint={isOn && scoredBy}
          onChange={(isWanted) => void attempt(isWanted ? turnOn() : turnOff())}
        >
          Score with the language model
        </Switch>
      )}
      {problem && (
        <Notice
          tone="warning"
          title="The model could not be used."
          actions={isModelPresent && <Button onPress={turnOn}>Try again</Button>}
        >
          {problem}
        </Notice>
      )}
      {progress && (
        <>
          <Progress label={progress.stage} share={progress.total > 0 ? progress.done / progress.total : null} />
          <div className="row">
            <span className="grow small muted numeric">{progressText(progress)}</span>
            {progress.stage === 'downloading' && <Button onPress={turnOff}>Cancel</Button>}
          </div>
        </>
      )}
      {!isModelPresent && !progress && (
        <div className="row">
          <Button variant="primary" icon={Download} onPress={turnOn}>
            Download the model ({megabytes(modelBytes)} MB)
          </Button>
          <Button icon={FolderOpen} onPress={chooseFolder}>
            Read it from a folder…
          </Button>
        </div>
      )}
      {isOn && <Jargon jargon={jargon} />}
    </>
  );
}

/** Opens the settings of sentiment, and shows how far scoring has come. */
export function SentimentButton({ search }: { search: Search }): ReactNode {
  const { status } = useScoringStatus();
  const [shown, setShown] = useState<'settings' | 'check' | null>(null);
  const close = (): void => setShown(null);
  const progress = status?.progress;
  const needsHelp = status && (status.problem || (status.isOn && !status.isModelPresent));
  return (
    <>
      <Button icon={needsHelp ? TriangleAlert : Smile} onPress={() => setShown('settings')}>
        {progress?.total ? `Scoring… ${formatPercent(progress.done / progress.total)}` : 'Sentiment…'}
      </Button>
      {shown === 'settings' && status && (
        <Dialog
          title="Sentiment"
          onClose={close}
          actions={
            <>
              <Button onPress={() => setShown('check')}>Check the scores…</Button>
              <Button onPress={close}>Done</Button>
            </>
          }
        >
          <ModelSettings status={status} />
        </Dialog>
      )}
      {shown === 'check' && <CheckDialog search={search} onClose={close} />}
    </>
  );
}
