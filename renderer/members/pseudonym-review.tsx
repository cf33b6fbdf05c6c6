import './members.css';
import type { ReactNode } from 'react';
import { countOf } from '../../shared/format.ts';
import type { DoubtfulName, Review } from '../../shared/pseudonyms.ts';
import { useAnswer } from '../app/hooks.ts';
import { Checkbox } from '../components/choices.tsx';
import { Notice } from '../components/states.tsx';

/** The most used come first, and few people would go through more. */
const MOST_SHOWN = 200;

interface ReviewProps {
  review: Review;
  onChange(review: Review): void;
  isDisabled: boolean;
}

/** What an export with pseudonyms leaves to the user: its permalinks, and the names that may be words. */
export function PseudonymReview({ review, onChange, isDisabled }: ReviewProps): ReactNode {
  const { data: names, problem } = useAnswer('members.doubtful', {});
  const { hideNames = [], keepNames = [], dropPermalinks = false } = review;
  const isHidden = ({ name, isReplaced }: DoubtfulName): boolean =>
    isReplaced ? !keepNames.includes(name) : hideNames.includes(name);
  const toggle = ({ name, isReplaced }: DoubtfulName): void => {
    const [list, old] = isReplaced ? ['keepNames', keepNames] : ['hideNames', hideNames];
    onChange({ ...review, [list]: old.includes(name) ? old.filter((each) => each !== name) : [...old, name] });
  };
  return (
    <div className="pseudonym-review stack">
      <Checkbox
        isSelected={dropPermalinks}
        onChange={(isOn) => onChange({ ...review, dropPermalinks: isOn })}
        isDisabled={isDisabled}
        hint="A link to a post leads straight to its author's name."
      >
        Drop permalinks
      </Checkbox>
      {problem && <Notice tone="problem">{problem}</Notice>}
      {!problem && !names && <p className="small muted">Looking for names that are also words…</p>}
      {names && names.length > 0 && (
        <fieldset>
          <legend className="small muted">
            These names may also be ordinary words. Those that are ticked are replaced wherever they stand, and the rest
            only where they clearly mean the member.
          </legend>
          <div className="stack scroll">
            {names.slice(0, MOST_SHOWN).map((each) => (
              <Checkbox
                key={each.name}
                isSelected={isHidden(each)}
                onChange={() => toggle(each)}
                isDisabled={isDisabled}
                hint={`In ${countOf(each.posts, 'post')}: “${each.example}”`}
              >
                {each.name}
              </Checkbox>
            ))}
          </div>
        </fieldset>
      )}
    </div>
  );
}
