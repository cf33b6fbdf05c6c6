import { countOf } from '../../../../shared/format.ts';
import { LABELS_WANTED, SEED_FORUMS } from '../../../../shared/labels.ts';
import { type Example, LAYOUT_TYPES } from '../../../../shared/model.ts';
import { completeForums } from '../experiment.ts';

/** With fewer pages of a type, one mistake moves its recall by more than a fifth. */
const MIN_PAGES_PER_TYPE = LABELS_WANTED.thread;
/** One to train on while the other is left out. The built-in examples can stand in for the first. */
const MIN_FORUMS_ALONE = 2;

const more = (count: number, noun: string): string => countOf(count, `more ${noun}`);

/** Why a figure from these examples would mislead, and what to do about it. Empty if it would not. */
export function shortfalls(examples: Example[], withBuiltIn: boolean): string[] {
  const pages = LAYOUT_TYPES.flatMap((type) => {
    const lacking = MIN_PAGES_PER_TYPE - examples.filter((example) => example.type === type).length;
    return lacking > 0 ? more(lacking, `${type === 'other' ? '“other”' : type} page`) : [];
  });
  const forums = withBuiltIn ? 0 : MIN_FORUMS_ALONE - completeForums(examples).length;
  const advice: string[] = [];
  if (pages.length > 0) advice.push(`Label at least ${new Intl.ListFormat('en-GB').format(pages)}.`);
  if (forums > 0) {
    advice.push(
      `Label index, thread and other pages in ${more(forums, 'forum')}, or train together with the built-in examples: ` +
        'a model is tested on a forum that it has not seen.',
    );
  }
  return advice;
}

/** What would make figures that can be given more trustworthy. */
export function cautions(examples: Example[]): string[] {
  const lacking = SEED_FORUMS - completeForums(examples).length;
  if (lacking <= 0) return [];
  return [
    `These figures rest on few forums. Label ${more(lacking, 'forum')}, on other software if you can, to trust them.`,
  ];
}
