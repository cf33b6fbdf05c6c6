import './rules.css';
import { Archive } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import type { PatternEdit, RulesOverview } from '../../shared/ipc/rules.ts';
import { useAnswer, useStudioEvent } from '../app/hooks.ts';
import { useNavigation } from '../app/navigation.ts';
import { Browser, browseTo } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { Tabs } from '../components/tabs.tsx';
import { useSignInWatch } from '../forums/sign-in.ts';
import { AgreementSection } from './agreement.tsx';
import { LinksPanel } from './links-panel.tsx';
import { linkMarks, linksSummary, partOutlines } from './marks.ts';
import { PostsPanel } from './posts-panel.tsx';
import { RecipeTools } from './recipe-tools.tsx';
import { RereadOffer } from './reread.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { lessonsFor, TEACH_KEY, TeachBar } from './teach-bar.tsx';
import { type Browsing, useShownPage } from './use-shown-page.ts';
import { useTeaching } from './use-teaching.ts';

const PANELS = [
  { id: 'links', label: 'Links' },
  { id: 'template', label: 'Template' },
  { id: 'settings', label: 'Settings' },
] as const;
type Panel = (typeof PANELS)[number]['id'];

interface WorkbenchProps {
  forum: ForumStatus;
  overview: RulesOverview;
  browsing: Browsing;
}

function Workbench({ forum, overview, browsing: { page, links, seen } }: WorkbenchProps): ReactNode {
  const { id: forumId, revision } = forum;
  const { recipe } = overview;
  const [firstUrl, setFirstUrl] = useState(recipe.entryUrl);
  const askedUrl = useNavigation(({ place }) => (place?.screen === 'forum' ? place.url : undefined));
  const [panel, setPanel] = useState<Panel>('links');
  const [draft, setDraft] = useState<PatternEdit | null>(null);
  // A closed forum's address is a copy's word, and may be anyone's by now.
  const [showsSite, setShowsSite] = useState(!forum.settings.isClosed);
  // A click on the home or on an example link asks for the site too.
  useStudioEvent('browser.changed', ({ url }) => {
    if (showsSite) return;
    setFirstUrl(url);
    setShowsSite(true);
  });
  const wantsLink = panel !== 'template';
  const teaching = useTeaching(forumId, page?.visit ?? 0, wantsLink);
  const { state } = teaching;

  const rolesAnswer = useAnswer('rules.roles', page && { forumId, url: page.url, links, edit: draft }, revision);
  const roles = rolesAnswer.data?.url === page?.url ? rolesAnswer.data : undefined;
  // A page that no rule knows may be a thread still, such as one that a thread's link redirects to.
  const mayBeThread = roles !== undefined && (roles.role === null || roles.role.startsWith('thread'));
  const preview = useAnswer('rules.preview', page && !wantsLink && mayBeThread ? { forumId, page } : null, revision);
  const sampleUrl = overview.rules.thread.matches.links[0]?.url;

  const showPanel = (next: Panel): void => {
    setPanel(next);
    setDraft(null);
    teaching.stop();
    if (next === 'template' && showsSite && sampleUrl && !mayBeThread) void browseTo(sampleUrl);
  };
  const lessons = state.step === 'choosing' ? lessonsFor(wantsLink) : [];
  const onKey = (key: string): void => {
    const lesson = lessons[Number(key) - 1];
    if (lesson) teaching.choose(lesson);
    else if (key === TEACH_KEY) teaching.point();
    else teaching.stop();
  };
  const overlay = {
    url: page?.url,
    links: wantsLink ? linkMarks(roles) : [],
    outlines: [
      ...partOutlines(preview.isLoading ? undefined : preview.data),
      ...(state.step === 'choosing' ? [{ paths: [state.picked.path], hue: 'red' as const }] : []),
    ],
    pick: state.step === 'browsing' ? null : wantsLink ? ('link' as const) : ('element' as const),
    keys: state.step === 'browsing' ? [TEACH_KEY] : ['Escape', ...lessons.map((_, at) => String(at + 1))],
  };
  const templateSummary = preview.data?.posts.length ? 'The outlined parts are what the crawl reads.' : '';

  return (
    <div className="rules">
      <Tabs
        className="rules-panel"
        label="Parts of the recipe"
        tabs={PANELS}
        selected={panel}
        onSelect={showPanel}
        after={<RecipeTools forum={forum} recipe={recipe} onStep={teaching.stop} />}
      >
        <RereadOffer forum={forum} />
        {panel === 'links' && (
          <LinksPanel
            forum={forum}
            overview={overview}
            drafting={{ forumId, seen, draft, setDraft }}
            shown={roles}
            onPoint={teaching.point}
          />
        )}
        {panel === 'template' && (
          <PostsPanel
            preview={!page || (roles && !mayBeThread) ? null : preview}
            sampleUrl={sampleUrl}
            forumId={forumId}
            customFields={recipe.template?.custom ?? []}
            onPoint={teaching.point}
          />
        )}
        {panel === 'template' && <AgreementSection forum={forum} />}
        {panel === 'settings' && <SettingsPanel forum={forum} overview={overview} />}
      </Tabs>
      <div className="rules-page">
        {showsSite ? (
          <Browser url={askedUrl ?? firstUrl} overlay={overlay} onPick={teaching.pick} onKey={onKey} />
        ) : (
          <EmptyState
            icon={Archive}
            title="This forum was read from a copy"
            actions={<Button onPress={() => setShowsSite(true)}>Show the live site</Button>}
          >
            Edit its rules here. Teaching by clicking needs the site.
          </EmptyState>
        )}
        <TeachBar
          teaching={teaching}
          wantsLink={wantsLink}
          summary={wantsLink ? linksSummary(roles) : templateSummary}
          isDisabled={!page}
        />
      </div>
    </div>
  );
}

/** The rules beside the live page that they mark. */
export function RulesTab({ forum }: { forum: ForumStatus }): ReactNode {
  const browsing = useShownPage();
  useSignInWatch(forum);
  const overview = useAnswer('rules.overview', { forumId: forum.id, seen: browsing.seen }, forum.revision);
  if (overview.problem) return <ErrorState problem={overview.problem} onRetry={overview.reload} />;
  return overview.data ? <Workbench forum={forum} overview={overview.data} browsing={browsing} /> : <Loading />;
}
