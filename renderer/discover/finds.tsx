import { ArrowRight, Globe, type LucideIcon, MessagesSquare, Plus, TextSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FormField, type FoundForm, type FoundForum, type ListedSite, STOP_WORDS } from '../../shared/discover.ts';
import { countOf, formatCount } from '../../shared/format.ts';
import type { Hue } from '../../shared/overlay.ts';
import { RELEVANT_FROM, type ScoreCursor } from '../../shared/topics.ts';
import { call } from '../app/bridge.ts';
import { showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { EmptyState } from '../components/states.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import { loadForums, openForum, useForums } from '../forums/forum-store.ts';
import type { ListProps } from '../topics/topic-lists.tsx';
import { plainUrl, Score, WebLink } from '../topics/topic-parts.tsx';

const QUEUES = { seed: 'Seed', high: 'High queue', low: 'Low queue' };
/** Choices of a list that its tooltip names. */
const SHOWN_OPTIONS = 12;

const nothingYet = (icon: LucideIcon, title: string, text: string): ReactNode => (
  <EmptyState icon={icon} title={title}>
    {text}
  </EmptyState>
);

function standingOf({ state, queue, stop, problem, frequency }: ListedSite): [label: string, hue: Hue, why: string] {
  const citers = frequency > 0 ? `Linked from ${countOf(frequency, 'known site')}` : 'Found by search';
  if (state === 'waiting') return [QUEUES[queue], 'gray', citers];
  if (state === 'judging') return ['Judging', 'blue', 'Its home page is next'];
  if (state === 'exploring') return ['Exploring', 'blue', 'Links are left to try'];
  if (state === 'failed') return ['Failed', 'red', problem ?? ''];
  if (!stop) return ['Off topic', 'gray', 'Too little of it is on the topic'];
  return ['Explored', 'green', problem ?? (stop === 'no-links' ? STOP_WORDS[stop] : `${STOP_WORDS[stop]} (${stop})`)];
}

function SiteRow({ site }: { site: ListedSite }): ReactNode {
  const [label, hue, why] = standingOf(site);
  const score = site.state === 'waiting' ? site.rank : site.score;
  return (
    <div className="grid-row discover-site">
      <div>
        <WebLink url={site.state === 'waiting' ? site.url : new URL('/', site.url).href}>
          {site.title || site.name}
        </WebLink>
        {site.title && <p className="small muted truncate">{site.name}</p>}
      </div>
      {score === null ? <span /> : <Score value={score} isStrong={site.score !== null && score >= RELEVANT_FROM} />}
      <div className="row">
        <Badge hue={hue}>{label}</Badge>
        <span className="small muted truncate" title={why}>
          {why}
        </span>
      </div>
      <span className="muted numeric">{site.pages > 0 && formatCount(site.pages)}</span>
      <span className="numeric">{site.forms > 0 && formatCount(site.forms)}</span>
    </div>
  );
}

export const SiteList = ({ topicId, refreshKey, hasSites }: ListProps & { hasSites: boolean }): ReactNode => (
  <>
    {hasSites && (
      <div className="grid-row discover-site discover-columns small muted" aria-hidden>
        <span>Site</span>
        <span>Relevance</span>
        <span>Standing</span>
        <span className="numeric">Pages</span>
        <span className="numeric">Forms</span>
      </div>
    )}
    <VirtualList<ListedSite, ScoreCursor>
      label="Sites"
      load={(after) => call('discover.sites', { topicId, after })}
      refreshKey={refreshKey}
      rowKey={({ id }) => id}
      rowHeight={48}
      renderRow={(site) => <SiteRow site={site} />}
      empty={nothingYet(
        Globe,
        'No site yet',
        'Start discovery. It goes from the seeds to the sites that they link to, best first.',
      )}
    />
  </>
);

const Field = ({ field: { name, label, type, options } }: { field: FormField }): ReactNode => (
  <li
    className="discover-field small"
    title={[name, options?.slice(0, SHOWN_OPTIONS).join(', ')].filter(Boolean).join(': ')}
  >
    {label || name || 'Unnamed'} <span className="muted">{options ? countOf(options.length, 'choice') : type}</span>
  </li>
);

const FormRow = ({ form }: { form: FoundForm }): ReactNode => (
  <div className="grid-row discover-form">
    <div className="row">
      <WebLink url={form.pageUrl}>{plainUrl(form.pageUrl)}</WebLink>
      <code className="grow muted truncate" title={form.action}>
        {form.method.toUpperCase()} {plainUrl(form.action).replace(new URL(form.pageUrl).host, '') || '/'}
      </code>
    </div>
    <ul className="discover-fields plain-list" aria-label="Fields">
      {form.fields
        .filter(({ type }) => type !== 'hidden')
        .map((field, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: fields share names, and never move
          <Field key={at} field={field} />
        ))}
    </ul>
  </div>
);

export const FormList = ({ topicId, refreshKey }: ListProps): ReactNode => (
  <VirtualList<FoundForm, never>
    label="Searchable forms"
    load={async () => ({ rows: await call('discover.forms', { topicId }), next: null })}
    refreshKey={refreshKey}
    rowKey={(form) => JSON.stringify(form)}
    rowHeight={68}
    renderRow={(form) => <FormRow form={form} />}
    empty={nothingYet(
      TextSearch,
      'No searchable form yet',
      'The search forms of relevant sites show here with their fields. None is ever submitted.',
    )}
  />
);

function ForumRow({ forum }: { forum: FoundForum }): ReactNode {
  const known = useForums((forums) =>
    forums.find(({ entryUrl, startUrl }) => [entryUrl, startUrl].includes(forum.entryUrl)),
  );
  const crawl = async (): Promise<void> => {
    const forumId = await call('discover.crawlForum', { entryUrl: forum.entryUrl });
    await loadForums();
    showForum(forumId, 'crawl');
  };
  return (
    <div className="grid-row discover-forum">
      <div>
        <WebLink url={forum.entryUrl}>{forum.title || forum.site}</WebLink>
        <p className="small muted truncate">{plainUrl(forum.entryUrl)}</p>
      </div>
      <Button icon={known ? ArrowRight : Plus} onPress={known ? () => openForum(known) : crawl}>
        {known ? 'Show in the project' : 'Add and crawl'}
      </Button>
    </div>
  );
}

export const ForumList = ({ topicId, refreshKey }: ListProps): ReactNode => (
  <VirtualList<FoundForum, never>
    label="Forums found"
    load={async () => ({ rows: await call('discover.forums', { topicId }), next: null })}
    refreshKey={refreshKey}
    rowKey={({ site }) => site}
    rowHeight={52}
    renderRow={(forum) => <ForumRow forum={forum} />}
    empty={nothingYet(MessagesSquare, 'No forum yet', 'Forums met on the way show here, each one click from a crawl.')}
  />
);
