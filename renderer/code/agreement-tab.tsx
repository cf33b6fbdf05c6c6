import { Download, UsersRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { type Disagreement, formatKappa, type PairAgreement } from '../../shared/codes.ts';
import { countOf, formatCount, formatPercent } from '../../shared/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Select } from '../components/choices.tsx';
import { Badge, Card } from '../components/display.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { importCodings, reviewPosts, useCode } from './code-store.ts';

const ALL_POSTS = 0;

const Pairs = ({ pairs }: { pairs: PairAgreement[] }): ReactNode => (
  <table className="table">
    <thead>
      <tr>
        <th>Code</th>
        <th>Coders</th>
        <th className="numeric">Posts that both coded</th>
        <th className="numeric">Agreed</th>
        <th className="numeric">Cohen’s κ</th>
      </tr>
    </thead>
    <tbody>
      {pairs.map(({ code, coders, posts, agreed, kappa }) => (
        <tr key={[code, ...coders].join('\n')}>
          <th scope="row">{code}</th>
          <td>{coders.join(' and ')}</td>
          <td className="numeric">{formatCount(posts)}</td>
          <td className="numeric">{formatPercent(agreed / posts)}</td>
          <td className="numeric">{formatKappa(kappa)}</td>
        </tr>
      ))}
    </tbody>
  </table>
);

function Disagreements({ all }: { all: Disagreement[] }): ReactNode {
  const posts = [...new Map(all.map(({ uid, threadId, position }) => [uid, { uid, threadId, position }])).values()];
  return (
    <Card title={countOf(all.length, 'disagreement')}>
      <p className="small muted">
        Open a post to change your own codes. A post is left out of training while its coders are tied.
      </p>
      <div>
        {all.map(({ uid, code, yes, no, excerpt, notes }) => (
          <AriaButton key={`${code} ${uid}`} className="code-disagreement" onPress={() => reviewPosts(posts, uid)}>
            <span className="row">
              <Badge hue="blue">{code}</Badge>
              <span className="small muted truncate">
                Yes: {yes.join(', ')} · No: {no.join(', ')}
              </span>
            </span>
            <span className="breakable" dir="auto">
              {excerpt}
            </span>
            {notes.map(({ coder, note }) => (
              <span key={coder} className="small muted breakable">
                {coder}’s note: {note}
              </span>
            ))}
          </AriaButton>
        ))}
      </div>
    </Card>
  );
}

export function AgreementTab(): ReactNode {
  const { samples, revision } = useCode();
  const [sampleId, setSampleId] = useState(ALL_POSTS);
  const { data, problem, reload } = useAnswer('codes.agreement', { sampleId: sampleId || undefined }, revision);
  if (problem) return <ErrorState problem={problem} onRetry={reload} />;
  if (!data) return <Loading />;
  if (data.pairs.length === 0 && sampleId === ALL_POSTS) {
    const action = (
      <Button icon={Download} onPress={importCodings}>
        Import codings…
      </Button>
    );
    return (
      <EmptyState icon={UsersRound} title="No post has two coders yet" actions={action}>
        Let someone code the same sample under their own name, here or in their own copy of the project.
      </EmptyState>
    );
  }
  const options = [
    { value: ALL_POSTS, label: 'All coded posts' },
    ...samples.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const scope = (
    <Select<number> label="Posts to compare" isLabelHidden options={options} value={sampleId} onChange={setSampleId} />
  );
  return (
    <div className="code-page stack grow scroll padded">
      <Card title="Agreement between coders" actions={scope}>
        {data.pairs.length > 0 ? <Pairs pairs={data.pairs} /> : <p>No post of this sample has two coders.</p>}
        <p className="small muted">
          κ is 1 where two coders always agree, and 0 where they agree as often as by chance.
        </p>
      </Card>
      {data.disagreements.length > 0 && <Disagreements all={data.disagreements} />}
    </div>
  );
}
