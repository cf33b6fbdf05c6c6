import { lexicon as vaderLexicon } from 'vader-sentiment/src/vader_lexicon.js';

/**
 * What people say of products and fixes, which VADER's lexicon of social media lacks or reads otherwise, and emoji.
 * The ratings, on VADER's scale of -4 to 4, are model-labelled. An underscore joins the words of a phrase.
 */
const ADDED: [rating: number, entries: string][] = [
  [2.8, 'superbly phenomenal stellar exceptional masterpiece top-notch first-rate lifesaver a_charm 😍 🥰 ❤ 💕 🤩'],
  [2.2, 'flawlessly stunning incredible unbeatable must-have well_made well-made well_built well-built high_quality'],
  [2.2, 'high-quality spot_on kudos thumbs_up 😀 😃 😄 😁 😊 👍 👏 🎉 🥳 💯 🙌'],
  [1.7, 'reliable dependable sturdy durable intuitive user-friendly affordable bargain responsive seamless sleek'],
  [1.7, 'recommending worthwhile convenient handy refreshing compelling memorable works_well 🙂 😂 🤣 😎 🙏 👌 ☺'],
  [1.1, 'smooth smoothly crisp decent accurate fixed inexpensive painless straightforward tasty thriving 😉'],
  [-1.1, 'slow pricey noisy bulky fiddly bug bugs rattles squeaks wobbles refund outdated lacks lacking 😕 🙄 😐'],
  [-1.7, 'flimsy overpriced unreliable buggy clunky sluggish laggy glitch glitches glitchy leaks leaking leaked'],
  [-1.7, 'crashes crashed crashing freezes overheats overheating mediocre cumbersome unresponsive unhelpful poorly'],
  [-1.7, 'inaccurate inconvenient underwhelming overrated pointless bland hassle drawback downside cheaply cracked'],
  [-1.7, 'not_work not_working doesnt_work didnt_work wont_work stopped_working wore_out 🙁 ☹ 😞 😟 😢 😒 😩'],
  [-2.3, 'faulty shoddy unusable junk garbage rubbish trash ripoff rip-off rip_off bricked malfunction letdown'],
  [-2.3, 'fell_apart falls_apart stay_away never_again let_down unacceptable thumbs_down 👎 😭 😠 💔 💩'],
  [-2.9, 'atrocious abysmal nightmare unwatchable 😡 🤬 🤮'],
  // Rated in VADER, but on a forum nearly always plain description.
  [0, 'no number numbers support supports supported matter matters pay cut cuts block blocks hard_drive hard_disk'],
  [0, 'as_well kind_of credit_card pretty please original energy share shared interest_rate xp lower low gross_weight'],
];

/** Intensifiers, and with a negative sign the words that soften. */
const DEGREES: [sign: number, words: string][] = [
  [1, 'absolutely amazingly awfully completely considerably deeply enormously entirely especially exceptionally'],
  [1, 'extremely fully fucking greatly highly hugely incredibly more most particularly quite really remarkably so'],
  [1, 'thoroughly too total totally tremendously truly unbelievably utter utterly very'],
  [-1, 'almost bit fairly kinda less little marginally occasionally partly slightly somewhat sorta'],
];

const byEntry = (groups: [number, string][]): [string, number][] =>
  groups.flatMap(([value, entries]) => entries.split(' ').map((entry): [string, number] => [entry, value]));

export interface Lexicon {
  /** Words, emoticons and two-word phrases in lower case, rated from -4 to 4. */
  ratings: Map<string, number>;
  /** The first words of the phrases. */
  phraseStarts: Set<string>;
  degrees: Map<string, number>;
  negations: Set<string>;
}

let built: Lexicon | undefined;

function build(): Lexicon {
  const added = byEntry(ADDED);
  const ratings = new Map(Object.entries(vaderLexicon));
  for (const [entry, rating] of added) ratings.set(entry, rating);
  const negations =
    'aint arent barely cannot cant couldnt didnt doesnt dont hadnt hardly hasnt havent isnt neither never no nobody ' +
    'none nor not nothing nowhere rarely scarcely seldom shouldnt wasnt werent without wont wouldnt zero';
  return {
    ratings,
    phraseStarts: new Set(added.flatMap(([entry]) => (entry.includes('_') ? entry.split('_', 1) : []))),
    degrees: new Map(byEntry(DEGREES)),
    negations: new Set(negations.split(' ')),
  };
}

export function englishLexicon(): Lexicon {
  built ??= build();
  return built;
}
