import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { LINK_MEANINGS, type LinkMeaning, type RulesOverview } from '../../shared/ipc/rules.ts';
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
  /** The shown page, if it could be the forum's home and is not. */
  otherHome: string | null;
  onPoint(rule: LinkMeaning): void;
}

export function LinksPanel({ forum, overview, drafting, otherHome, onPoint }: LinksPanelProps): ReactNode {
  const { recipe, rules, entryReason, warnings } = overview;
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
        <section className="rules-section rules-home" aria-label="Home" title={entryReason ?? undefined}>
          <div className="row">
            <span className="rules-swatch" data-hue={MARKS.entry.hue} />
            <h2>Home</h2>
            <Button variant="link" size="small" onPress={() => browseTo(recipe.entryUrl)}>
              <span className="truncate">{recipe.entryUrl.replace(/^https?:\/\//, '')}</span>
            </Button>
            <span className="grow" />
            {otherHome && (
              <Button size="small" onPress={() => correct(forum.id, { kind: 'entry', address: otherHome })}>
                Use this page
              </Button>
            )}
          </div>
        </section>
        {LINK_MEANINGS.map((rule) => (
          <RuleSection key={rule} rule={rule} view={rules[rule]} drafting={drafting} onPoint={() => onPoint(rule)} />
        ))}
      </div>
      <UrlTest forum={forum} />
    </>
  );
}
