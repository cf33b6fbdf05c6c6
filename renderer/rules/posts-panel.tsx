import { MessagesSquare, MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../shared/format.ts';
import type { PostPreview, ThreadPreview } from '../../shared/ipc/rules.ts';
import type { CustomField } from '../../shared/template.ts';
import type { Answer } from '../app/hooks.ts';
import { browseTo } from '../browser/browser.tsx';
import { Button } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { CustomFields } from './custom-fields.tsx';
import { FIELD_WORDS, type Lesson } from './words.ts';

const MAIN_FIELDS = ['author', 'time', 'body'] as const;

/** In UTC and with the month in words, so that a wrong order of day and month, or a wrong zone, can be seen. */
const utc = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

function PostRow({
  post: { author, postedAt, postedText, text, quoteCount, custom = {} },
}: {
  post: PostPreview;
}): ReactNode {
  return (
    <li className="rules-post">
      <div className="row">
        {author ? <bdi className="rules-author truncate">{author}</bdi> : <Badge hue="red">No author</Badge>}
        {quoteCount > 0 && <Badge>{countOf(quoteCount, 'quote')}</Badge>}
        <span className="grow" />
        {postedAt ? (
          <time className="small muted numeric" dateTime={postedAt} title={`The page says: ${postedText}`}>
            {utc.format(new Date(postedAt))} UTC
          </time>
        ) : (
          <Badge hue="red">{postedText ? 'Unclear date: see Settings' : 'No date'}</Badge>
        )}
      </div>
      {Object.entries(custom).map(([name, value]) => (
        <p key={name} className="small truncate">
          <bdi className="muted">{name}:</bdi> <bdi>{value}</bdi>
        </p>
      ))}
      <p className="small breakable" dir="auto">
        {text || <span className="muted">No text</span>}
      </p>
    </li>
  );
}

interface PostsPanelProps {
  /** Null while the shown page is no thread. */
  preview: Answer<ThreadPreview> | null;
  sampleUrl: string | undefined;
  forumId: number;
  customFields: CustomField[];
  onPoint(lesson: Lesson): void;
}

export function PostsPanel({ preview, sampleUrl, forumId, customFields, onPoint }: PostsPanelProps): ReactNode {
  if (!preview) {
    const actions = sampleUrl && <Button onPress={() => browseTo(sampleUrl)}>Open a thread</Button>;
    return (
      <EmptyState icon={MessagesSquare} title="No thread is open" actions={actions}>
        Open one, to see its posts as the crawl would read them.
      </EmptyState>
    );
  }
  if (preview.problem) {
    return <ErrorState title="The crawl could not read this page" problem={preview.problem} onRetry={preview.reload} />;
  }
  if (preview.isLoading || !preview.data) return <Loading />;
  const { title, board, posts } = preview.data;
  if (posts.length === 0) {
    const actions = (
      <Button icon={MousePointerClick} onPress={() => onPoint('body')}>
        Point out a post
      </Button>
    );
    return (
      <EmptyState icon={MessagesSquare} title="No posts were found on this page" actions={actions}>
        If it has some, click the text of one, and the others are found from that.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="rules-section">
        <div>
          <h2 className="truncate">{title ?? 'No title'}</h2>
          <p className="small muted truncate">
            {countOf(posts.length, 'post')} on this page{board && `, in ${board}`}
          </p>
        </div>
        <div className="rules-choices row">
          <span className="small muted grow">Correct a part by clicking</span>
          {MAIN_FIELDS.map((field) => (
            <Button
              key={field}
              size="small"
              aria-label={`Point out the ${FIELD_WORDS[field].choice.toLowerCase()}`}
              onPress={() => onPoint(field)}
            >
              <span className="rules-swatch" data-hue={FIELD_WORDS[field].hue} /> {FIELD_WORDS[field].choice}
            </Button>
          ))}
        </div>
      </div>
      <CustomFields forumId={forumId} fields={customFields} posts={posts} onPoint={(custom) => onPoint({ custom })} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ol className="grow scroll plain-list" aria-label="Posts as read" tabIndex={0}>
        {posts.map((post, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a post is known by its place on the page
          <PostRow key={at} post={post} />
        ))}
      </ol>
    </>
  );
}
