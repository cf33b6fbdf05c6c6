import { lexicon as vaderLexicon } from 'vader-sentiment/src/vader_lexicon.js';

/**
 * What people say of products, works and fixes, which VADER's lexicon of social media lacks or reads otherwise, and emoji.
 * The ratings, on VADER's scale of -4 to 4, are model-labelled. An underscore joins the words of a phrase.
 */
const ADDED: [rating: number, entries: string][] = [
  [2.8, 'a_charm exceptional first-rate lifesaver masterpiece phenomenal stellar superbly top-notch ❤ 💕 😍 🤩 🥰'],
  [2.2, 'captivating dazzling enthralling exquisite extraordinary flawlessly gem gripping high-quality'],
  [2.2, 'high_quality immaculate impeccable incredible indispensable invaluable kudos marvellous masterful'],
  [2.2, 'mesmerizing must-have riveting spectacular spot_on stunning sublime thumbs_up unbeatable uplifting'],
  [2.2, 'well-built well-made well_built well_made 🎉 👍 👏 💯 😀 😁 😃 😄 😊 🙌 🥳'],
  [1.7, 'affordable bargain bravo comfy compelling convenient dependable durable effortless engrossing'],
  [1.7, 'ergonomic handy imaginative informative insightful intuitive inventive knowledgeable likable'],
  [1.7, 'memorable poignant pristine recommending refreshing reliable responsive roomy seamless skillful'],
  [1.7, 'sleek snappy spacious speedy sturdy stylish thought-provoking user-friendly versatile vivid'],
  [1.7, 'well-designed well-written witty works_well worthwhile ☺ 👌 😂 😎 🙂 🙏 🤣'],
  [1.7, 'cant_beat cant_wait'],
  [1.1, 'accurate believable compact crisp decent fixed inexpensive lightweight painless practical smooth'],
  [1.1, 'smoothly straightforward tasty thriving tidy upside watchable 😉'],
  [-1.1, 'bloated bug bugs bulky complicated cramped dented downtime expensive fiddly formulaic grainy'],
  [-1.1, 'incomplete incorrect lacking lacks noisy outage outdated predictable pricey rattles refund rusty'],
  [-1.1, 'scratched sloppy slow slower squeaks uneven wobbles wobbly 😐 😕 🙄'],
  [-1.7, 'amateurish beware bland buggy cheaply cliched clumsy clunky contrived cracked crashed crashes'],
  [-1.7, 'crashing cumbersome didnt_work doesnt_work downside drawback flaw flawed flaws flimsy forgettable'],
  [-1.7, 'freezes gimmick gimmicky glitch glitches glitchy hassle implausible inaccurate incoherent'],
  [-1.7, 'incompatible inconvenient lackluster lacklustre laggy leaked leaking leaks lifeless mediocre muddled'],
  [-1.7, 'not_work not_working nuisance overheating overheats overlong overpriced overrated pointless poorly'],
  [-1.7, 'pretentious shortcoming shortcomings sluggish soulless stale stopped_working subpar substandard'],
  [-1.7, 'tedious tiresome unconvincing underwhelming unfunny unhelpful uninspired unintuitive unreadable'],
  [-1.7, 'unreliable unresponsive unsatisfactory wont_work wore_out yuck ☹ 😒 😞 😟 😢 😩 🙁'],
  [-2.3, 'botched bricked deplorable despicable falls_apart faulty fell_apart garbage insufferable junk'],
  [-2.3, 'let_down letdown malfunction never_again rip-off rip_off ripoff rubbish scammed shoddy stay_away'],
  [-2.3, 'thumbs_down trash unacceptable unbearable unplayable unusable 👎 💔 💩 😠 😭'],
  [-2.9, 'abysmal atrocious nightmare unwatchable 😡 🤬 🤮'],
  // Rated in VADER, but on a forum nearly always plain description.
  [0, 'no number numbers support supports supported matter matters pay cut cuts block blocks hard_drive hard_disk'],
  [0, 'as_well kind_of credit_card pretty please original energy share shared xp lower low'],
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

const NEGATIONS =
  'aint arent barely cannot cant couldnt didnt doesnt dont hadnt hardly hasnt havent isnt neither never no nobody ' +
  'none nor not nothing nowhere rarely scarcely seldom shouldnt wasnt werent without wont wouldnt zero';

/** All that is known of a word, so that reading a text takes one look-up for each. */
export interface Meaning {
  /** From -4 to 4. */
  rating: number;
  degree?: number;
  isNegation?: boolean;
  /** The words that make a phrase with it, and that phrase's rating. */
  phraseEndings?: Map<string, number>;
}

function build(): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const word in vaderLexicon) meanings.set(word, { rating: vaderLexicon[word] ?? 0 });
  const meaningOf = (word: string): Meaning => {
    if (!meanings.has(word)) meanings.set(word, { rating: 0 });
    return meanings.get(word) as Meaning;
  };
  for (const [entry, rating] of byEntry(ADDED)) {
    const [word = '', ending] = entry.split('_');
    const meaning = meaningOf(word);
    if (ending) meaning.phraseEndings = new Map(meaning.phraseEndings).set(ending, rating);
    else meaning.rating = rating;
  }
  for (const [word, degree] of byEntry(DEGREES)) meaningOf(word).degree = degree;
  for (const word of NEGATIONS.split(' ')) {
    meaningOf(word).isNegation = true;
    for (const ending of ["n't", 'n’t']) meanings.set(word.replace(/nt$/, ending), meaningOf(word));
  }
  return meanings;
}

let built: Map<string, Meaning> | undefined;

/** Words and emoticons, in lower case. */
export function englishLexicon(): Map<string, Meaning> {
  built ??= build();
  return built;
}
