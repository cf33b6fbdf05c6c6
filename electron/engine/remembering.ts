/** Many pages' worth of labels and class names. */
const MAX_REMEMBERED = 5000;
/** A longer text is seldom seen twice. */
const MAX_REMEMBERED_LENGTH = 200;

/** A pure function of a short text that keeps its answers, since a site's pages repeat the same few texts. */
export function remembering<Answer>(answerFor: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (text.length > MAX_REMEMBERED_LENGTH) return answerFor(text);
    if (answers.size >= MAX_REMEMBERED) answers.clear();
    // A text that was cut from a page would keep the whole page alive, so a copy is kept.
    const copy = ` ${text}`.slice(1);
    const answer = answerFor(copy);
    answers.set(copy, answer);
    return answer;
  };
}
