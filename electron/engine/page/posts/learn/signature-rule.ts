import { kindOf, textOf } from '../../dom.ts';
import { buildSelector } from './build-selector.ts';
import type { SampleBox } from './survey.ts';

/** Fewer repeats than this may be chance. */
const MIN_REPEATS = 3;

/** A selector for the `<hr>` above signatures, where all that follows a body's last one is always the same for one author. */
export function learnSignatureRule(posts: { body: SampleBox; author: string | null }[]): string[] {
  const rules = posts.flatMap(({ body, author }) => {
    const rule = body.children.findLast(({ element }) => element.name === 'hr')?.element;
    const nodes = body.element.children;
    return rule ? { rule, body, author, text: nodes.slice(nodes.lastIndexOf(rule)).map(textOf).join(' ').trim() } : [];
  });
  const isRuleOfSignatures = (alike: typeof rules): boolean => {
    const signers = [...Map.groupBy(alike, ({ author }) => author).values()].filter(
      (own) => new Set(own.map(({ body }) => body.text)).size > 1,
    );
    const isSteady = signers.every((own) => own.every(({ text }) => text && text === own[0]?.text));
    return alike.every(({ author }) => author) && signers.flat().length >= MIN_REPEATS && isSteady;
  };
  const pages = [...new Set(posts.map(({ body }) => body.survey.page))];
  const kinds = [...Map.groupBy(rules, ({ rule }) => kindOf(rule)).values()].filter(isRuleOfSignatures);
  return kinds.map((alike) =>
    buildSelector(
      alike.map(({ rule }) => rule),
      pages,
    ),
  );
}
