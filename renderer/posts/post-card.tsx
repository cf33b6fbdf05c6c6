import { CornerLeftUp, Ellipsis, ExternalLink, FileText, Link, Paperclip, UserSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { formatScore } from '../../shared/corpus.ts';
import type { BodyNode } from '../../shared/post-body.ts';
import type { ShownPost } from '../../shared/reading.ts';
import { call } from '../app/bridge.ts';
import { formatDateTime, shortUrl } from '../app/format.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { Menu, MenuItem } from '../components/menu.tsx';
import { Score } from './hit-row.tsx';
import { OutLink, PostBody } from './post-body.tsx';
import type { OpenPost } from './posts-store.ts';
import { SavedPageDialog } from './saved-page-dialog.tsx';
import { languageName, UNKNOWN_AUTHOR } from './words.ts';

interface PostCardProps {
  post: ShownPost;
  isTarget: boolean;
  onJump(to: OpenPost): void;
  onAuthor(author: string): void;
}

const quotedAuthors = (nodes: BodyNode[]): (string | null)[] =>
  nodes.flatMap((node) => {
    if (typeof node === 'string' || node.kind === 'media') return [];
    return node.kind === 'quote' ? [node.author] : quotedAuthors(node.children);
  });

function Reasons({ post: { sentiment, language, drivers } }: { post: ShownPost }): ReactNode {
  if (sentiment === null) {
    return language
      ? `Only English is scored, and this reads as ${languageName(language)}.`
      : 'There are no words to score.';
  }
  if (drivers.length === 0) return 'No word of this post carries a sentiment.';
  return (
    <>
      Scored by
      {drivers.map(({ words, weight }) => (
        <Badge key={words} hue={weight > 0 ? 'green' : 'red'}>
          {words} {formatScore(weight).slice(0, -1)}
        </Badge>
      ))}
    </>
  );
}

export function PostCard({ post, isTarget, onJump, onAuthor }: PostCardProps): ReactNode {
  const { author, replyTo, url, pageId } = post;
  const [showsReasons, setShowsReasons] = useState(false);
  const [showsPage, setShowsPage] = useState(false);
  const parentLink = replyTo && (
    <Button variant="link" size="small" icon={CornerLeftUp} className="posts-parent" onPress={() => onJump(replyTo)}>
      {replyTo.author ?? UNKNOWN_AUTHOR} in #{replyTo.position}
    </Button>
  );
  const isParent = (quoted: string | null): boolean => quoted === null || quoted === replyTo?.author;
  const quotesParent = quotedAuthors(post.body).some(isParent);
  return (
    <article
      className="posts-post"
      data-position={post.position}
      data-target={isTarget || undefined}
      aria-label={`Post ${post.position}`}
    >
      <div className="row">
        <strong className="truncate">{author ?? UNKNOWN_AUTHOR}</strong>
        <span className="grow truncate small muted" title={post.postedText ?? undefined}>
          {[post.postedAt ? formatDateTime(post.postedAt) : post.postedText, post.editedAt && 'edited']
            .filter(Boolean)
            .join(' · ')}
        </span>
        {post.goneAt && <Badge hue="orange">No longer on the site</Badge>}
        <AriaButton
          className="posts-why"
          aria-label={`Sentiment ${formatScore(post.sentiment)}: show why`}
          aria-expanded={showsReasons}
          onPress={() => setShowsReasons(!showsReasons)}
        >
          <Score score={post.sentiment} />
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
      {!quotesParent && parentLink}
      <div className="posts-body" dir="auto" lang={post.language ?? undefined}>
        <PostBody
          nodes={post.body}
          attribute={(quoted) => (isParent(quoted) && parentLink) || (quoted && <cite>{quoted}</cite>)}
        />
        {post.attachments.map((file) => (
          <p key={file}>
            <OutLink url={file} icon={Paperclip}>
              {shortUrl(file).split('/').at(-1) || 'Attachment'}
            </OutLink>
          </p>
        ))}
      </div>
      {showsPage && pageId !== null && <SavedPageDialog pageId={pageId} onClose={() => setShowsPage(false)} />}
    </article>
  );
}
