import { Download } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { countOf } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, Select } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';

const CHOICES = {
  table: {
    what: 'members',
    format: 'csv',
    label: 'Members, as CSV',
    hint: 'A row for each, with their posts and years.',
  },
  graph: {
    what: 'network',
    format: 'gexf',
    label: 'Who answers whom, as GEXF',
    hint: 'A graph for Gephi or NetworkX.',
  },
  ties: {
    what: 'network',
    format: 'csv',
    label: 'Who answers whom, as CSV',
    hint: 'A row for each pair, for igraph or pandas.',
  },
} as const;
type ChoiceName = keyof typeof CHOICES;
const OPTIONS = Object.entries(CHOICES).map(([value, { label }]) => ({ value: value as ChoiceName, label }));

export function MembersExportDialog({ forumId, onClose }: { forumId?: number; onClose(): void }): ReactNode {
  const [choice, setChoice] = useState<ChoiceName>('graph');
  const [pseudonymise, setPseudonymise] = useState(false);
  const isCancelled = useRef(false);
  const { what, format, hint } = CHOICES[choice];
  const run = async (): Promise<void> => {
    const filters = [{ name: format.toUpperCase(), extensions: [format] }];
    const file = await call('files.chooseToSave', { title: 'Export', name: `${what}.${format}`, filters });
    if (!file) return;
    try {
      const { count } = await call('members.export', { file, forumId, what, format, pseudonymise });
      toastSaved(file, `Exported ${countOf(count, what === 'members' ? 'member' : 'tie')}.`);
      onClose();
    } catch (error) {
      if (!isCancelled.current) throw error;
    }
  };
  const cancel = (): void => {
    isCancelled.current = true;
    void call('engine.cancelTask', { channel: 'members.export' });
    onClose();
  };
  const actions = (
    <>
      <Button onPress={cancel}>Cancel</Button>
      <Button variant="primary" icon={Download} onPress={run}>
        Export
      </Button>
    </>
  );
  return (
    <Dialog title="Export members" onClose={cancel} actions={actions}>
      <Select<ChoiceName> label="What to export" hint={hint} options={OPTIONS} value={choice} onChange={setChoice} />
      <Checkbox
        isSelected={pseudonymise}
        onChange={setPseudonymise}
        hint="The same codes as in an export of the posts."
      >
        Replace names by pseudonyms
      </Checkbox>
    </Dialog>
  );
}
