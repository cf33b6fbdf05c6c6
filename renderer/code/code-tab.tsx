import { CircleCheck, Dices, ListChecks, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Code } from '../../shared/codes.ts';
import { Button } from '../components/button.tsx';
import { EmptyState } from '../components/states.tsx';
import { CodePanel } from './code-panel.tsx';
import { firstUncoded, useCode } from './code-store.ts';
import { CodeDialog, CoderDialog, SampleDialog } from './dialogs.tsx';
import { PostInThread } from './post-in-thread.tsx';

type Opened = 'sample' | 'coder' | 'new-code' | Code | null;

/** What stands in the post's place while something is missing, or after the last. */
function NextStep({ codes, onOpen }: { codes: Code[]; onOpen(what: Opened): void }): ReactNode {
  const { coder, samples, posts, review } = useCode();
  const action = (label: string, onPress: () => void): ReactNode => (
    <Button variant="primary" onPress={onPress}>
      {label}
    </Button>
  );
  if (samples.length === 0 && !review) {
    return (
      <EmptyState
        icon={Dices}
        title="Code a sample of posts"
        actions={action('Draw a sample…', () => onOpen('sample'))}
      >
        Give posts your own codes, one key for each. A model can then learn them, and code all the other posts.
      </EmptyState>
    );
  }
  if (!coder) {
    return (
      <EmptyState icon={UserRound} title="Who is coding?" actions={action('Enter your name…', () => onOpen('coder'))}>
        Your name is kept with your codes, so that they can be compared with another coder’s.
      </EmptyState>
    );
  }
  const at = firstUncoded(posts, codes);
  return at < posts.length ? (
    <EmptyState
      icon={ListChecks}
      title="Some posts are left"
      actions={action('Go to the first', () => useCode.setState({ at }))}
    >
      They were skipped, or were coded before a code was added.
    </EmptyState>
  ) : (
    <EmptyState
      icon={CircleCheck}
      title="All are coded"
      actions={action('Go to Train', () => useCode.setState({ tab: 'train' }))}
    >
      Train a model on your codes, or export them for another coder.
    </EmptyState>
  );
}

export function CodeTab({ codes }: { codes: Code[] }): ReactNode {
  const post = useCode(({ posts, at }) => posts[at]);
  const [opened, setOpened] = useState<Opened>(null);
  const close = (): void => setOpened(null);
  return (
    <div className="annotate-split grow">
      <div className="code-post grow">
        {post ? <PostInThread key={post.uid} post={post} /> : <NextStep codes={codes} onOpen={setOpened} />}
      </div>
      <CodePanel
        codes={codes}
        post={post}
        onDraw={() => setOpened('sample')}
        onEdit={(code) => setOpened(code ?? 'new-code')}
      />
      {opened === 'sample' && <SampleDialog onClose={close} />}
      {opened === 'coder' && <CoderDialog onClose={close} />}
      {opened === 'new-code' && <CodeDialog onClose={close} />}
      {opened && typeof opened === 'object' && <CodeDialog code={opened} onClose={close} />}
    </div>
  );
}
