import './annotate.css';
import { Download, Ellipsis, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAnswer } from '../app/hooks.ts';
import { IconButton } from '../components/button.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { Tabs } from '../components/tabs.tsx';
import { exportLabels, importLabels, useAnnotate } from './annotate-store.ts';
import { LabelTab } from './label-tab.tsx';
import { TrainTab } from './train-tab.tsx';

export function AnnotateScreen(): ReactNode {
  const tab = useAnnotate((state) => state.tab);
  const revision = useAnnotate((state) => state.labelsRevision + state.modelRevision);
  const { data: overview, problem, reload } = useAnswer('labels.overview', {}, revision);
  const Tab = tab === 'label' ? LabelTab : TrainTab;
  const menu = (
    <Menu trigger={<IconButton icon={Ellipsis} label="Label files" />}>
      <MenuItem icon={Download} onAction={importLabels}>
        Import labels…
      </MenuItem>
      <MenuItem icon={Upload} isDisabled={!overview?.labels.length} onAction={exportLabels}>
        Export labels…
      </MenuItem>
    </Menu>
  );
  return (
    <Tabs
      className="annotate"
      label="Annotate"
      tabs={[
        { id: 'label', label: 'Label', count: overview?.labels.length },
        { id: 'train', label: 'Train' },
      ]}
      selected={tab}
      onSelect={(next) => useAnnotate.setState({ tab: next })}
      before={<h1>Annotate</h1>}
      after={menu}
    >
      {overview ? (
        <Tab overview={overview} />
      ) : problem ? (
        <ErrorState problem={problem} onRetry={reload} />
      ) : (
        <Loading />
      )}
    </Tabs>
  );
}
