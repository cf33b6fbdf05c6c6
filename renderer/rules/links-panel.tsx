import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { LINK_MEANINGS, type LinkMeaning, type LinkRole, type RulesOverview } from '../../shared/ipc/rules.ts';
import { useAnswer } from '../app/hooks.ts';
import { browseTo } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { TextField } from '../components/fields.tsx';
import { Notice } from '../components/states.tsx';
import { correct } from './history.ts';
import type { Drafting } from './pattern-editor.tsx';
import { RuleSection } from './rule-section.tsx';
import { MARKS } from './words.ts';

function UrlTest({ forum }: { forum: ForumStatus }): ReactNode {
  const [address, setAddress] = useState('');
  const args = address.trim() ? { forumId: forum.id, address } : null;
  const { data, problem } = useAnswer('rules.test', args, forum.revision);
  const mark = data?.role ? MARKS[data.role] : { hue: 'gray' as const, badge: 'Not followed' };
  return (
    <div className="rules-test">
      <p className="small breakable" role="status" aria-label="Test result">
        {data && <Badge hue={mark.hue}>{mark.badge}</Badge>} {problem ?? data?.explanation}
      </p>
      <TextField
        label="Test an address"
        isLabelHidden
        icon={FlaskConical}
        placeholder="Test an address against the rules"
        value={address}
        onChange={setAddress}
      />
    </div>
  );
}

interface LinksPanelProps {
  forum: ForumStatus;
  overview: RulesOverview;
  drafting: Drafting;
  shown: { url: string; role: LinkRole | null } | undefined;
  onPoint(rule: LinkMeaning): void;
}

function HomeSection({ forum, overview, shown }: Pick<LinksPanelProps, 'forum' | 'overview' | 'shown'>): ReactNode {
  const { recipe, entryReason } = overview;
  // Until then, the home is only the page that the user pasted.
  const isSettled = forum.hasRules || recipe.isEntryTaught || recipe.rules.index.patterns.length > 0;
  return (
    <section className="rules-section rules-home" aria-label="Home" title={entryReason ?? undefined}>
      <div className="row">
        <span className="rules-swatch" data-hue={MARKS.entry.hue} />
        <h2>Home</h2>
        <Button variant="link" size="small" onPress={() => browseTo(recipe.entryUrl)}>
          <span className="truncate">{recipe.entryUrl.replace(/^https?:\/\//, '')}</span>
        </Button>
        <span className="grow" />
        {shown?.role === null && (
          <Button size="small" onPress={() => correct(forum.id, { kind: 'entry', address: shown.url })}>
            Use this page
          </Button>
        )}
      </div>
      {!isSettled && (
        <p className="small muted">
          The crawl starts here. If another page lists the forum’s boards, open it and use that. Then point out one link
          of each kind below.
        </p>
      )}
    </section>
  );
}

export function LinksPanel({ forum, overview, drafting, shown, onPoint }: LinksPanelProps): ReactNode {
  const { rules, warnings } = overview;
  return (
    <>
      <div className="grow scroll">
        {warnings.length > 0 && (
          <div className="rules-section">
            <Notice tone="warning" title="When it was learned:">
              {warnings.join(' ')}
            </Notice>
          </div>
        )}
        <HomeSection forum={forum} overview={overview} shown={shown} />
        {LINK_MEANINGS.map((rule) => (
          <RuleSection key={rule} rule={rule} view={rules[rule]} drafting={drafting} onPoint={() => onPoint(rule)} />
        ))}
      </div>
      <UrlTest forum={forum} />
    </>
  );
}
