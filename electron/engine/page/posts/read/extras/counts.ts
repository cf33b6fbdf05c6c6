/** Words for a like or a vote, as they stand beside a number. */
export const VOTE_WORD =
  /like|vot[eoia]|thank|kudo|point|react|réaction|reaktion|aime|gefällt|danke|stimme|stem|merci|gracias|gusta|grazie|piace|curtid|głos|hlas|röst|beğen|голос|лайк|нравится|спасибо|赞|讚|票|いいね|좋아요|추천|אהב|لایک|إعجاب/i;

/** A whole number by itself: no part of a name, a date, a share, or a rounded "1.2k". */
const NUMBER =
  /(?<=^|[\s(:+x×]|\p{So}|\p{M}|\p{sc=Han})([-−]?(?:\d{1,3}(?:[,.\u00a0\u202f]\d{3})+|\d{1,7}))(?=$|[\s),]|\.$|\p{sc=Han})(?!,\d| ?(?:%|[kKM万]\b|万))/gu;

export const numbersIn = (text: string): number[] =>
  Array.from(text.matchAll(NUMBER), ([, number = '']) => Number(number.replace('−', '-').replace(/[^\d-]/g, '')));

/** The number of a text that says only how many likes or votes there are: "12", "+3", "5 votes", "赞 2". */
export function countIn(text: string): number | null {
  const [number] = numbersIn(text);
  const isOnlyNumber = text.match(/\d+(?:[,.\u00a0\u202f]\d{3})*/g)?.length === 1;
  const isPlain = !/\p{L}/u.test(text.replace(/^x|x$/, '')) || VOTE_WORD.test(text);
  return number !== undefined && isOnlyNumber && isPlain ? number : null;
}
