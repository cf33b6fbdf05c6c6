import './tabs.css';
import type { ReactNode } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components';
import { formatCompact } from '../app/format.ts';

export interface TabsProps<Id> {
  label: string;
  tabs: readonly { id: NoInfer<Id>; label: string; count?: number | undefined }[];
  selected: Id;
  onSelect(id: NoInfer<Id>): void;
  /** What shares the bar with the tabs. */
  before?: ReactNode;
  after?: ReactNode;
  className?: string;
  /** The selected tab's content. */
  children: ReactNode;
}

export function Tabs<Id extends string>(props: TabsProps<Id>): ReactNode {
  const { label, tabs, selected, onSelect, before, after, className = '', children } = props;
  return (
    <AriaTabs className={`tabs ${className}`} selectedKey={selected} onSelectionChange={(key) => onSelect(key as Id)}>
      <div className="tab-bar row">
        {before}
        <TabList className="tab-list" aria-label={label}>
          {tabs.map((tab) => (
            <Tab key={tab.id} id={tab.id} className="tab">
              {tab.label}
              {tab.count ? <span className="tab-count numeric">{formatCompact(tab.count)}</span> : null}
            </Tab>
          ))}
        </TabList>
        <div className="tab-extras row grow">{after}</div>
      </div>
      <TabPanel key={selected} id={selected} className="tab-panel">
        {children}
      </TabPanel>
    </AriaTabs>
  );
}
