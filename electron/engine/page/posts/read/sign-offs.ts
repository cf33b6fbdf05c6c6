import { MAX_SIGN_OFF_LENGTH, MAX_SIGN_OFFS } from '../../../../../shared/template.ts';

/** One member may type the same farewell each time. Several who never vary theirs show that the site appends it. */
const MIN_SIGNERS = 2;
const MIN_POSTS_OF_SIGNER = 3;

/** The last lines that all the texts share, short of any whole text. */
function commonEnding(texts: string[]): string {
  const [first = ''] = texts;
  const endings = [...first.matchAll(/\n+/g)].map(({ 0: gap, index }) => first.slice(index + gap.length));
  const isShared = (ending: string): boolean => texts.every((text) => text.endsWith(`\n${ending}`));
  return endings.find((ending) => ending.length <= MAX_SIGN_OFF_LENGTH && isShared(ending)) ?? '';
}

/** The signatures that a site adds to the text of posts with no markup or rule to tell them by. */
export function learnSignOffs(posts: { author: string | null; text: string }[]): string[] {
  const signers = [...Map.groupBy(posts, ({ author }) => author)].flatMap(([author, own]) => {
    const texts = [...new Set(own.map(({ text }) => text))];
    const ending = author && texts.length > 1 ? commonEnding(texts) : '';
    return ending ? { ending, count: texts.length } : [];
  });
  if (signers.filter(({ count }) => count >= MIN_POSTS_OF_SIGNER).length < MIN_SIGNERS) return [];
  return [...new Set(signers.map(({ ending }) => ending))].slice(0, MAX_SIGN_OFFS);
}

export function withoutSignOff(text: string, signOffs: string[] = []): string {
  const signOff = signOffs.find((ending) => text.endsWith(`\n${ending}`));
  return signOff ? text.slice(0, -signOff.length).trimEnd() : text;
}
