import './sentiment.css';
import { type ReactNode, useState } from 'react';
import type { Search } from '../../shared/search.ts';
import { type Agreement, agreementText, RATINGS, type Rating, type ScoreCheck } from '../../shared/sentiment.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Progress } from '../components/display.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { Highlighted } from '../posts/hit-row.tsx';
import { MOOD_LOOKS, UNTITLED } from '../posts/words.ts';

const Result = ({ agreement, scoredBy }: { agreement: Agreement; scoredBy: string }): ReactNode => (
  <>
    <p>{agreementText(agreement)}</p>
    <table className="sentiment-table numeric" aria-label="Your ratings against the scores">
      <thead>
        <tr>
          <td />
          {RATINGS.map((rating) => (
            <th key={rating} scope="col">
              Scored {rating}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {RATINGS.map((rating, row) => (
          <tr key={rating}>
            <th scope="row">You said {rating}</th>
            {RATINGS.map((scored, column) => (
              <td key={scored} data-agrees={row === column || undefined}>
                {agreement.table[row]?.[column]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
    <p className="small muted breakable">Scored by {scoredBy}.</p>
  </>
);

function Rater({ check, search, onDone }: { check: ScoreCheck; search: Search; onDone(): void }): ReactNode {
  const { posts, isOpinion } = check;
  const [index, setIndex] = useState(posts.findIndex(({ rating }) => !rating));
  const post = posts[index];
  if (!post) return <Loading />;
  const rate = async (rating: Rating): Promise<void> => {
    await call('sentiment.rate', { search, postId: post.id, rating });
    setIndex(index + 1);
    if (index + 1 === posts.length) onDone();
  };
  return (
    <>
      <Progress label="Rated" share={index / posts.length} />
      <p className="muted">
        Post {index + 1} of {posts.length}.{' '}
        {isOpinion ? 'What is its opinion of the marked words?' : 'What is its tone?'} The scores stay hidden until the
        end.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <article key={post.id} className="sentiment-post scroll" dir="auto" tabIndex={0}>
        <strong>{post.title || UNTITLED}</strong>
        <p className="breakable">
          <Highlighted marked={post.text} />
        </p>
      </article>
      <div className="row">
        <Button variant="ghost" isDisabled={index === 0} onPress={() => setIndex(index - 1)}>
          Back
        </Button>
        <span className="grow" />
        {RATINGS.map((rating) => (
          <Button key={rating} onPress={() => rate(rating)}>
            {MOOD_LOOKS[rating].label}
          </Button>
        ))}
      </div>
    </>
  );
}

/** The user rates a sample of the search without seeing its scores, and then learns how often the two agree. */
export function CheckDialog({ search, onClose }: { search: Search; onClose(): void }): ReactNode {
  const { data, problem, reload } = useAnswer('sentiment.check', { search });
  function body(): ReactNode {
    if (problem) return <ErrorState title="The scores cannot be checked yet" problem={problem} onRetry={reload} />;
    if (!data) return <Loading />;
    if (data.agreement) return <Result agreement={data.agreement} scoredBy={data.scoredBy} />;
    if (data.posts.length === 0) return <p className="muted">No post of this search has a score.</p>;
    const rated = data.posts.filter(({ rating }) => rating).length;
    return <Rater key={rated} check={data} search={search} onDone={reload} />;
  }
  return (
    <Dialog title="Check the scores" isWide onClose={onClose}>
      {body()}
    </Dialog>
  );
}
