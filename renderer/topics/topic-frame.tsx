import './topics.css';
import { Download, Ellipsis, FileUp, type LucideIcon, Plus } from 'lucide-react';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { countOf, formatCount } from '../../shared/format.ts';
import type { TopicStatus, TopicWork } from '../../shared/ipc/topics.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { Screen } from '../components/display.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { TopicDialog } from './topic-dialog.tsx';
import { selectTopic, useTopics } from './topic-store.ts';

const PAGE_LIMITS = [100, 1000, 10_000, 100_000].map((value) => ({
  value,
  label: `${formatCount(value)} pages a run`,
}));
const EXPORT_FORMATS = [
  { format: 'csv', name: 'CSV' },
  { format: 'jsonl', name: 'JSON Lines' },
  { format: 'parquet', name: 'Parquet' },
] as const;

type Exported = 'pages' | 'forms' | 'forums';

async function importTopics(): Promise<void> {
  const filters = [{ name: 'Topics', extensions: ['yaml', 'yml', 'json'] }];
  const file = await call('files.chooseToOpen', { title: 'Import topics', filters });
  if (file) selectTopic((await call('topics.import', { file }))[0]);
}

async function exportRows(what: Exported): Promise<void> {
  const filters = EXPORT_FORMATS.map(({ format, name }) => ({ name, extensions: [format] }));
  const file = await call('files.chooseToSave', { title: `Export ${what}`, name: `${what}.csv`, filters });
  if (!file) return;
  const format = EXPORT_FORMATS.find((one) => file.toLowerCase().endsWith(`.${one.format}`))?.format ?? 'csv';
  const { count, notes } = await call('topics.export', { file, what, format });
  toastSaved(file, `Exported ${countOf(count, what.slice(0, -1))}.`, notes);
}

export interface TopicFrameProps {
  title: string;
  work: TopicWork;
  /** What the screen is for, while there is no topic. */
  intro: { icon: LucideIcon; title: string; text: string };
  exports: Exported[];
  actions?: ReactNode;
  Lane: ComponentType<{ topic: TopicStatus; isSelected: boolean }>;
  Detail: ComponentType<{ topic: TopicStatus }>;
}

/** What Topics and Discover share: a lane for each topic, beside the chosen one's detail. */
export function TopicFrame({ title, work, intro, exports, actions, Lane, Detail }: TopicFrameProps): ReactNode {
  const { topics, selectedId, maxPages } = useTopics();
  const [isAdding, setAdding] = useState(false);
  const { data, problem, reload } = useAnswer('topics.list', {});
  useEffect(() => data && useTopics.setState({ topics: data }), [data]);
  const selected = topics?.find(({ id }) => id === selectedId) ?? topics?.[0];

  const bar = selected && (
    <>
      <Select<number>
        label="Page limit"
        isLabelHidden
        className="topics-limit"
        options={PAGE_LIMITS}
        value={maxPages ?? selected[work].maxPages}
        onChange={(value) => useTopics.setState({ maxPages: value })}
      />
      {actions}
      <Button icon={Plus} onPress={() => setAdding(true)}>
        New topic
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label="Import and export" />}>
        <MenuItem icon={FileUp} onAction={importTopics}>
          Import topics…
        </MenuItem>
        {exports.map((what) => (
          <MenuItem key={what} icon={Download} onAction={() => exportRows(what)}>
            {`Export all topics’ ${what}…`}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
  const firstSteps = (
    <>
      <Button variant="primary" icon={Plus} onPress={() => setAdding(true)}>
        New topic
      </Button>
      <Button onPress={importTopics}>Import a file…</Button>
      <Button onPress={() => call('topics.addDemos', {})}>Try the demo topics</Button>
    </>
  );
  return (
    <Screen title={title} actions={bar}>
      {!topics && (problem ? <ErrorState problem={problem} onRetry={reload} /> : <Loading />)}
      {topics?.length === 0 && (
        <EmptyState icon={intro.icon} title={intro.title} actions={firstSteps}>
          {intro.text}
        </EmptyState>
      )}
      {selected && (
        <div className="topics-split grow">
          <ul className="topics-lanes plain-list scroll" aria-label="Topics">
            {topics?.map((topic) => (
              <Lane key={topic.id} topic={topic} isSelected={topic === selected} />
            ))}
          </ul>
          <section className="topics-detail" aria-label={selected.name}>
            <Detail key={selected.id} topic={selected} />
          </section>
        </div>
      )}
      {isAdding && <TopicDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}
