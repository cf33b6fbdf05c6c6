import './code.css';
import { Download, Ellipsis, Upload, UserRound } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, IconButton } from '../components/button.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { Loading } from '../components/states.tsx';
import { Tabs } from '../components/tabs.tsx';
import { AgreementTab } from './agreement-tab.tsx';
import { exportCodings, importCodings, refresh, useCode } from './code-store.ts';
import { CodeTab } from './code-tab.tsx';
import { CoderDialog } from './dialogs.tsx';
import { TrainTab } from './train-tab.tsx';

const TABS = [
  { id: 'code', label: 'Sample', Tab: CodeTab },
  { id: 'agreement', label: 'Agreement', Tab: AgreementTab },
  { id: 'train', label: 'Train', Tab: TrainTab },
] as const;

export function CodeScreen(): ReactNode {
  const { tab, coder, codes } = useCode();
  const [isNaming, setNaming] = useState(false);
  useEffect(refresh, []);
  const { Tab } = TABS.find(({ id }) => id === tab) ?? TABS[0];
  const tools = (
    <>
      {coder && (
        <Button variant="ghost" icon={UserRound} onPress={() => setNaming(true)}>
          Coding as {coder}
        </Button>
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="Codings files" />}>
        <MenuItem icon={Download} onAction={importCodings}>
          Import codings…
        </MenuItem>
        <MenuItem icon={Upload} isDisabled={!codes?.length} onAction={exportCodings}>
          Export codings…
        </MenuItem>
      </Menu>
      {isNaming && <CoderDialog onClose={() => setNaming(false)} />}
    </>
  );
  return (
    <Tabs
      className="annotate"
      label="Code"
      tabs={TABS}
      selected={tab}
      onSelect={(next) => useCode.setState({ tab: next })}
      before={<h1>Code</h1>}
      after={tools}
    >
      {codes ? <Tab codes={codes} /> : <Loading />}
    </Tabs>
  );
}
