import {
  Check,
  CornerLeftUp,
  Ellipsis,
  ExternalLink,
  FileText,
  History,
  Link,
  Paperclip,
  ThumbsUp,
  UserSearch,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { formatScore } from '../../shared/corpus.ts';
import { countOf, formatCount } from '../../shared/format.ts';
import type { BodyNode } from '../../shared/post-body.ts';
import type { RepliedTo, ShownPost } from '../../shared/reading.ts';
import { call } from '../app/bridge.ts';
import { shortUrl } from '../app/format.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { HistoryDialog } from './history-dialog.tsx';
import { MoodLabel } from './hit-row.tsx';
import { PollResults } from './poll-results.tsx';
import { OutLink, PostBody, type QuoteNode } from './post-body.tsx';
import type { OpenPost } from './posts-store.ts';
import { canShow, FileLink, Picture } from './saved-file.tsx';
import { SavedPageDialog } from './saved-page-dialog.tsx';
import { formatPostTime, languageName, MOOD_LOOKS, UNKNOWN_AUTHOR } from './words.ts';

interface PostCardProps {
  post: ShownPost;
  threadId: number;
  isTarget: boolean;
  onJump(to: OpenPost): void;
  onAuthor(author: string): void;
}

const quotesIn = (nodes: BodyNode[]): QuoteNode[] =>
  nodes.flatMap((node) => {
    if (typeof node === 'string' || node.kind === 'media') return [];
    return node.kind === 'quote' ? [node] : quotesIn(node.children);
  });

/** A link that format 1 made does not say which quote it is for, and is known by its author. */
const sourceOf = ({ number, author }: QuoteNode, links: RepliedTo[]): RepliedTo | undefined =>
  links.find(({ quote }) => quote === number) ??
  links.find((link) => link.quote === 0 && number === 1 && author !== null && link.author === author);

const isSamePost = (one: OpenPost, other: OpenPost): boolean =>
  one.threadId === other.threadId && one.position === other.position;

function Reasons({ post: { sentiment, language, drivers, shown } }: { post: ShownPost }): ReactNode {
  if (shown.byModel) {
    if (shown.sentiment === null) return 'The language model has not scored this post.';
    const of = shown.sentence
      ? `the opinion of the words searched for, in “${shown.sentence}”`
      : 'the tone of the whole post.';
    return `The language model gives ${formatScore(shown.sentiment)} for ${of}`;
  }
  if (sentiment === null) {
    return language
      ? `Only English is scored, and this reads as ${languageName(language)}.`
      : 'There are no words to score.';
  }
  if (drivers.length === 0) return 'No word of this post carries a sentiment.';
  return (
    <>
      Scored {formatScore(sentiment)} by
      {drivers.map(({ words, weight }) => (
        <Badge key={words} hue={weight > 0 ? 'green' : 'red'}>
          {words} {formatScore(weight).slice(0, -1)}
        </Badge>
      ))}
    </>
  );
}

export function PostCard({ post, threadId, isTarget, onJump, onAuthor }: PostCardProps): ReactNode {
  const { author, repliesTo, likes, url, earlierPageId } = post;
  const pageId = earlierPageId ?? post.pageId;
  const [showsHistory, setShowsHistory] = useState(false);
  const [showsReasons, setShowsReasons] = useState(false);
  const [showsPage, setShowsPage] = useState(false);
  const linkTo = (target: RepliedTo): ReactNode => (
    <Button
      key={target.quote}
      variant="link"
      size="small"
      icon={CornerLeftUp}
      className="posts-parent"
      onPress={() => onJump(target)}
    >
      {target.author ?? UNKNOWN_AUTHOR} in {target.threadId === threadId ? `#${target.position}` : 'another thread'}
    </Button>
  );
  const inQuotes = quotesIn(post.body).flatMap((quote) => sourceOf(quote, repliesTo) ?? []);
  const above = repliesTo.filter((target) => !inQuotes.some((shown) => isSamePost(shown, target)));
  const edited = !post.siteEditedAt && post.editedAt && 'edited';
  const details = Object.entries(post.custom).map(([name, value]) => `${name}: ${value}`);
  if (post.siteEditedAt) details.unshift(`Edited ${formatPostTime(post.siteEditedAt)}`);
  return (
    <article
      className="posts-post"
      data-position={post.position}
      data-target={isTarget || undefined}
      aria-label={`Post ${post.position}`}
    >
      <div className="row">
        {post.avatar && canShow(post.avatar) && <Picture file={post.avatar} alt="" className="posts-avatar" />}
        <strong className="truncate">{author ?? UNKNOWN_AUTHOR}</strong>
        <span className="grow truncate small muted" title={post.postedText ?? undefined}>
          {[post.postedAt ? formatPostTime(post.postedAt) : post.postedText, edited].filter(Boolean).join(' · ')}
        </span>
        {post.accepted && (
          <Badge hue="green">
            <Check />
            Accepted answer
          </Badge>
        )}
        {!!likes && (
          <span
            className="posts-replies posts-likes small muted numeric"
            role="img"
            aria-label={`Likes or votes: ${likes}`}
            title="Likes or votes"
          >
            <ThumbsUp />
            {formatCount(likes)}
          </span>
        )}
        {post.revisions > 0 && (
          <Button variant="link" size="small" icon={History} onPress={() => setShowsHistory(true)}>
            {countOf(post.revisions, 'earlier version')}
          </Button>
        )}
        {post.goneAt && <Badge hue="orange">No longer on the site</Badge>}
        <AriaButton
          className="posts-why"
          aria-label={`Sentiment ${MOOD_LOOKS[post.shown.mood].label.toLowerCase()}: show why`}
          aria-expanded={showsReasons}
          onPress={() => setShowsReasons(!showsReasons)}
        >
          <MoodLabel score={post.shown} />
        </AriaButton>
        <span className="small muted numeric">#{post.position}</span>
        <Menu trigger={<IconButton icon={Ellipsis} size="small" label={`More for post ${post.position}`} />}>
          <MenuItem icon={ExternalLink} onAction={() => call('app.openInSystemBrowser', { url })}>
            Open the live page
          </MenuItem>
          <MenuItem icon={FileText} isDisabled={pageId === null} onAction={() => setShowsPage(true)}>
            Show the saved page
          </MenuItem>
          <MenuItem icon={Link} onAction={() => call('app.copyText', { text: url })}>
            Copy the link
          </MenuItem>
          <MenuItem icon={UserSearch} isDisabled={!author} onAction={() => author && onAuthor(author)}>
            All posts by this author
          </MenuItem>
        </Menu>
      </div>
      {showsReasons && (
        <p className="posts-reasons row small muted">
          <Reasons post={post} />
        </p>
      )}
      {details.length > 0 && <p className="small muted breakable">{details.join(' · ')}</p>}
      {above.map(linkTo)}
      {post.poll && <PollResults poll={post.poll} />}
      <div className="posts-body" dir="auto" lang={post.language ?? undefined}>
        <PostBody
          nodes={post.body}
          attribute={(quote) => {
            const source = sourceOf(quote, repliesTo);
            return source ? linkTo(source) : quote.author && <cite>{quote.author}</cite>;
          }}
        />
        {post.attachments.map(({ url, file }) => (
          <p key={url}>
            {file ? (
              <FileLink file={file}>
                {canShow(file) ? <Picture file={file} alt={file.name} className="posts-picture" /> : undefined}
              </FileLink>
            ) : (
              <OutLink url={url} icon={Paperclip}>
                {shortUrl(url).split('/').at(-1) || 'Attachment'}
              </OutLink>
            )}
          </p>
        ))}
      </div>
      {showsPage && pageId !== null && (
        <SavedPageDialog pageId={pageId} isEarlier={earlierPageId !== null} onClose={() => setShowsPage(false)} />
      )}
      {showsHistory && <HistoryDialog post={post} onClose={() => setShowsHistory(false)} />}
    </article>
  );
}
