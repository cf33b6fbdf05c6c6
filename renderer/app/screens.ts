import { Compass, ListChecks, type LucideIcon, Search, Tags, Waypoints } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { AnnotateScreen } from '../annotate/annotate-screen.tsx';
import { CodeScreen } from '../code/code-screen.tsx';
import { CrawlTab } from '../crawl/crawl-tab.tsx';
import { DiscoverScreen } from '../discover/discover-screen.tsx';
import { PostsTab, SearchScreen } from '../posts/posts-screen.tsx';
import { ReportTab } from '../report/report-tab.tsx';
import { RulesTab } from '../rules/rules-tab.tsx';
import { TopicsScreen } from '../topics/topics-screen.tsx';
import type { ForumTabId, ScreenId } from './navigation.ts';

export interface SideScreen {
  id: ScreenId;
  label: string;
  icon: LucideIcon;
  Screen: ComponentType;
}

/** Below the forums in the side bar, in this order. */
export const SIDE_SCREENS: SideScreen[] = [
  { id: 'search', label: 'Search', icon: Search, Screen: SearchScreen },
  { id: 'code', label: 'Code', icon: ListChecks, Screen: CodeScreen },
  { id: 'annotate', label: 'Annotate', icon: Tags, Screen: AnnotateScreen },
  { id: 'topics', label: 'Topics', icon: Waypoints, Screen: TopicsScreen },
  { id: 'discover', label: 'Discover', icon: Compass, Screen: DiscoverScreen },
];

export interface ForumTab {
  id: ForumTabId;
  label: string;
  Tab: ComponentType<{ forum: ForumStatus }>;
}

/** A forum's tabs, in this order. */
export const FORUM_TABS: ForumTab[] = [
  { id: 'rules', label: 'Rules', Tab: RulesTab },
  { id: 'crawl', label: 'Crawl', Tab: CrawlTab },
  { id: 'posts', label: 'Posts', Tab: PostsTab },
  { id: 'report', label: 'Report', Tab: ReportTab },
];
