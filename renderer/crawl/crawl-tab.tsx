import './crawl.css';
import { Route } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { EmptyState } from '../components/states.tsx';
import { Dashboard } from './dashboard.tsx';
import { PlanPage } from './plan.tsx';

export function CrawlTab({ forum }: { forum: ForumStatus }): ReactNode {
  if (!forum.hasRules) {
    return (
      <EmptyState
        icon={Route}
        title="There are no rules to crawl by yet"
        actions={<Button onPress={() => showForum(forum.id, 'rules')}>Go to the rules</Button>}
      >
        Learn the forum, or teach it by clicking its links.
      </EmptyState>
    );
  }
  return forum.state === 'ready' && !forum.activity ? <PlanPage forum={forum} /> : <Dashboard forum={forum} />;
}
