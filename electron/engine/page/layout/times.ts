/** A date with its words and a label is shorter than this. Longer text only mentions a time. */
const MAX_TIME_LENGTH = 90;

const TIME_SHAPES = [
  /(?<![\d:])\d{1,2}:[0-5]\d(?!\d)/, // 14:05
  /(?<![\d.])(?:\d{4}|\d{1,2})([-/.]) ?\d{1,2}\1 ?\d{1,4}(?![\d.])/, // 2020-03-01, 1.3.20
  /(?<!\d)\d{1,2}\p{L}{0,2}\.?[ -](?:de )?\p{L}{3,10}\.?,?[ -](?:de )?(?:19|20|')\d\d/u, // 1st March 2020
  /\p{L}{3}\.? \d{1,2}\p{L}{0,2},? (?:19|20|')\d\d/u, // March 1, 2020
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d{1,2}\b/i,
  /\d ?[年月년월] ?\d/,
  /\p{L} (?:ago|назад|тому|temu|geleden|sedan|siden|sitten|önce|fa|atrás|lalu|trước|پیش)(?!\p{L})/u,
  /(?<!\p{L})(?:vor|il y a|hace|há|před|acum|منذ|قبل|לפני) (?:\d|ein|un)/iu,
  /[秒分钟鐘时時間天日周週月年]前|[초분간일주월년] 전|[昨今前]天/,
  /^(?:yesterday|today|\d{1,2} ?(?:[hdwy]|mo|min|yr|hr))$/i,
];

/** Whether a short text has the shape of a date or time. Layout needs to know where times are, not what they say. */
export const looksLikeTime = (text: string): boolean =>
  text.length <= MAX_TIME_LENGTH && TIME_SHAPES.some((shape) => shape.test(text));
