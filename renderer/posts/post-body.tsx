import './post-body.css';
import { Image, type LucideIcon } from 'lucide-react';
import { createElement, type MouseEvent, type ReactNode } from 'react';
import type { BodyNode } from '../../shared/post-body.ts';
import { call } from '../app/bridge.ts';
import { attempt } from '../components/toast-store.ts';
import { canShow, FileLink, Picture } from './saved-file.tsx';

interface OutLinkProps {
  url: string;
  /** Makes it stand for a file. */
  icon?: LucideIcon;
  children: ReactNode;
}

/** Opens in the system's browser, and only when it is pressed. */
export function OutLink({ url, icon: Icon, children }: OutLinkProps): ReactNode {
  const open = (event: MouseEvent): void => {
    event.preventDefault();
    void attempt(call('app.openInSystemBrowser', { url }));
  };
  return (
    <a href={url} title={url} className={Icon && 'posts-file'} draggable={false} onClick={open}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

export type QuoteNode = Extract<BodyNode, { kind: 'quote' }>;

interface BodyProps {
  nodes: BodyNode[];
  /** The heading of a quote. */
  attribute?(quote: QuoteNode): ReactNode;
}

/** Makes elements from the rebuilt body. No stored markup is ever handed to the browser. */
export function PostBody({ nodes, attribute }: BodyProps): ReactNode {
  const render = (node: BodyNode, key: number, isInLink = false): ReactNode => {
    if (typeof node === 'string') return node;
    if (node.kind === 'media' && node.file) {
      const { file, label, isSmiley } = node;
      const picture = canShow(file) ? (
        <Picture key={key} file={file} alt={label} className={isSmiley ? 'posts-smiley' : 'posts-picture'} />
      ) : undefined;
      if (isInLink || isSmiley) return picture ?? label;
      return (
        <FileLink key={key} file={file}>
          {picture}
        </FileLink>
      );
    }
    if (node.kind === 'media') {
      return (
        <OutLink key={key} url={node.url} icon={Image}>
          {node.label}
        </OutLink>
      );
    }
    const children = node.children.map((child, at) => render(child, at, isInLink || node.kind === 'link'));
    if (node.kind === 'element') return createElement(node.tag, { key }, children.length > 0 ? children : undefined);
    if (node.kind === 'link') {
      if (node.file)
        return (
          <FileLink key={key} file={node.file}>
            {children}
          </FileLink>
        );
      return (
        <OutLink key={key} url={node.url}>
          {children}
        </OutLink>
      );
    }
    return (
      <blockquote key={key}>
        {attribute?.(node)}
        {children}
      </blockquote>
    );
  };
  return nodes.map((node, at) => render(node, at));
}
