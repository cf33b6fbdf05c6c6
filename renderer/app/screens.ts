import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { CrawlTab } from '../crawl/crawl-tab.tsx';
import type { ForumTabId, ScreenId } from './navigation.ts';

export interface SideScreen {
  id: ScreenId;
  label: string;
  icon: LucideIcon;
  Screen: ComponentType;
}

/** Below the forums in the side bar, in this order. */
export const SIDE_SCREENS: SideScreen[] = [];

export interface ForumTab {
  id: ForumTabId;
  label: string;
  Tab: ComponentType<{ forum: ForumStatus }>;
}

/** A forum's tabs, in this order. */
export const FORUM_TABS: ForumTab[] = [{ id: 'crawl', label: 'Crawl', Tab: CrawlTab }];
