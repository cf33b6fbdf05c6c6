import { type ReactNode, useState } from 'react';
import { CRITERIA, DEFAULT_CRITERIA, type DiscoverySettings } from '../../shared/discover.ts';
import { messageOf } from '../../shared/errors.ts';
import { call } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Checkbox } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { NumberField, TextField } from '../components/fields.tsx';

export function SettingsDialog({ saved, onClose }: { saved: DiscoverySettings; onClose(): void }): ReactNode {
  const [criteria, setCriteria] = useState(saved.criteria);
  const [searchUrl, setSearchUrl] = useState(saved.searchUrl ?? '');
  const [isOwnSearch, setOwnSearch] = useState(saved.isOwnSearch);
  const [problem, setProblem] = useState<string>();

  const save = async (): Promise<void> => {
    try {
      await call('discover.configure', { criteria, searchUrl, isOwnSearch });
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const actions = (
    <>
      <Button variant="ghost" className="discover-reset" onPress={() => setCriteria(DEFAULT_CRITERIA)}>
        Reset the criteria
      </Button>
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="primary" onPress={save}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Discovery settings" onClose={onClose} actions={actions} isWide>
      <h3>When to leave a site</h3>
      {Object.entries(CRITERIA).map(([code, { setting, label, effect }]) => (
        <div key={code} className="discover-criterion">
          <code className="muted">{code}</code>
          <div>
            {label}
            <p className="topics-reason small muted">{effect}.</p>
          </div>
          <NumberField
            label={label}
            isLabelHidden
            minValue={1}
            step={1}
            value={criteria[setting]}
            onChange={(value) => setCriteria({ ...criteria, [setting]: value ?? DEFAULT_CRITERIA[setting] })}
          />
        </div>
      ))}
      <TextField
        label="Search engine (optional)"
        className="discover-engine"
        placeholder="localhost:8888"
        hint="A SearXNG instance with JSON turned on. It is sent the topic’s name and words, and the names of good sites."
        problem={problem}
        value={searchUrl}
        onChange={setSearchUrl}
        onEnter={save}
      />
      <Checkbox isSelected={isOwnSearch} onChange={setOwnSearch} isDisabled={!searchUrl.trim()}>
        It is my own instance, so its robots.txt does not bar my queries
      </Checkbox>
    </Dialog>
  );
}
