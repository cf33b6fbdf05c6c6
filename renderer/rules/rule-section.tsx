import { ChevronDown, ChevronRight, CircleMinus, MousePointerClick, Pencil, Plus, Regex } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { agreeing, countOf, formatPercent } from '../../shared/format.ts';
import type { LinkMeaning, PatternView, RuleView } from '../../shared/ipc/rules.ts';
import { LOW_CONFIDENCE } from '../../shared/learning.ts';
import { RULE_TITLES } from '../../shared/recipe.ts';
import { shortUrl } from '../app/format.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { LinkList, PatternCode, PatternWords } from './pattern.tsx';
import { type Drafting, PatternEditor } from './pattern-editor.tsx';
import { MARKS } from './words.ts';

const TITLES: Record<LinkMeaning, string> = { ...RULE_TITLES, never: 'Never followed' };

const WHEN_EMPTY: Record<LinkMeaning, string> = {
  index: 'None yet. Needed if the home lists boards.',
  thread: 'None yet. The crawl needs this rule.',
  indexFlip: 'None yet, so only a board’s first page is read.',
  threadFlip: 'None yet, so only a thread’s first page is read.',
  never: 'Links to leave alone, even if a rule takes them.',
};

function Standing({ view: { test, isCorrected, patterns } }: { view: RuleView }): ReactNode {
  if (!test) return isCorrected && patterns.length > 0 && <span className="small muted">Set by you</span>;
  const tested = test.for + test.against;
  const sure = `${formatPercent(test.confidence)} sure`;
  return (
    <span
      className="row small muted numeric rules-standing"
      title={`Of ${countOf(tested, 'page')} read that it matches, ${test.for} ${agreeing(test.for, 'was', 'were')} of this kind.`}
    >
      {tested > 0 && `${test.for}/${countOf(tested, 'vote')} ·`}
      {test.confidence < LOW_CONFIDENCE ? <Badge hue="orange">{sure}</Badge> : ` ${sure}`}
    </span>
  );
}

function Examples({ view: { matches } }: { view: RuleView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [first] = matches.links;
  if (!first) return <p className="small muted">It takes no link seen so far.</p>;
  return (
    <div>
      <AriaButton className="rules-examples row small muted" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        <span className="truncate">
          {countOf(matches.count, 'known link')}
          {!isOpen && `, such as ${shortUrl(first.url)}`}
        </span>
      </AriaButton>
      {isOpen && <LinkList sample={matches} label="Examples" />}
    </div>
  );
}

interface RuleSectionProps {
  rule: LinkMeaning;
  view: RuleView;
  drafting: Drafting;
  onPoint(): void;
}

export function RuleSection({ rule, view, drafting, onPoint }: RuleSectionProps): ReactNode {
  const draft = drafting.draft?.rule === rule ? drafting.draft : null;
  const editor = draft && <PatternEditor {...drafting} draft={draft} />;
  const edit = (old: string | null, isExclusion: boolean): void =>
    drafting.setDraft({ rule, isExclusion, old, text: old ?? '' });

  const section = useRef<HTMLElement>(null);
  const isEditing = draft !== null;
  useEffect(() => {
    if (!isEditing) return;
    // The editor takes the focus with it when it closes.
    return () => {
      if (document.activeElement === document.body) section.current?.querySelector('button')?.focus();
    };
  }, [isEditing]);

  const patternRow = (pattern: PatternView, isExclusion: boolean): ReactNode => (
    <li key={`${isExclusion} ${pattern.source}`}>
      {draft?.old === pattern.source && draft.isExclusion === isExclusion ? (
        editor
      ) : (
        <AriaButton className="rules-pattern" onPress={() => edit(pattern.source, isExclusion)}>
          <span className="rules-words">
            {isExclusion && <span className="muted">except </span>}
            <PatternWords pattern={pattern} rule={rule} />
          </span>
          <PatternCode pattern={pattern} />
          <Pencil role="img" aria-label="Edit" />
        </AriaButton>
      )}
    </li>
  );

  return (
    <section ref={section} className="rules-section" aria-label={TITLES[rule]}>
      <div className="row">
        <span className="rules-swatch" data-hue={MARKS[rule].hue} />
        <h2 className="grow truncate">{TITLES[rule]}</h2>
        <Standing view={view} />
        <Menu trigger={<IconButton icon={Plus} size="small" label={`Add to ${TITLES[rule]}`} />}>
          <MenuItem icon={MousePointerClick} onAction={onPoint}>
            Point out a link in the page
          </MenuItem>
          <MenuItem icon={Regex} onAction={() => edit(null, false)}>
            Type a pattern
          </MenuItem>
          {rule !== 'never' && (
            <MenuItem icon={CircleMinus} onAction={() => edit(null, true)}>
              Type an exception
            </MenuItem>
          )}
        </Menu>
      </div>
      {view.patterns.length + view.exclude.length > 0 && (
        <ul className="rules-patterns plain-list">
          {view.patterns.map((pattern) => patternRow(pattern, false))}
          {view.exclude.map((pattern) => patternRow(pattern, true))}
        </ul>
      )}
      {draft?.old === null && editor}
      {view.patterns.length > 0 && !draft && <Examples view={view} />}
      {view.patterns.length === 0 && !draft && (
        <div className="rules-gap row">
          <p className="grow small muted">{WHEN_EMPTY[rule]}</p>
          <Button size="small" icon={MousePointerClick} onPress={onPoint}>
            Point one out
          </Button>
        </div>
      )}
    </section>
  );
}
