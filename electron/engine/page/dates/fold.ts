/** The zeros of the Arabic, Persian, Devanagari, Thai and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0xe50, 0xff10];

function plainCharacter(character: string): string {
  const code = character.charCodeAt(0);
  const zero = ZEROS.find((first) => code >= first && code <= first + 9);
  if (zero !== undefined) return String(code - zero);
  return { İ: 'i', '’': "'", '：': ':', '−': '-', '،': ',', '，': ',', ي: 'ی', ك: 'ک' }[character] ?? ' ';
}

/** Lower case, with plain digits and spaces, and one form of the letters that Arabic and Persian keyboards type differently. It keeps the length, so that positions hold in the original. */
export const foldText = (text: string): string =>
  text.replace(/[٠-٩۰-۹०-९๐-๙０-９İ’：−،，يك\u200c\u00a0\u2009\u200e\u200f\u202f]/g, plainCharacter).toLowerCase();
