/** What grammar adds to a name with no apostrophe, in lower case and without accents. */
export const NAME_ENDINGS: ReadonlySet<string> = new Set(
  [
    // Germanic and Romance
    's es',
    // Finnish, Estonian and Hungarian
    'n in lle ille lla illa lta ilta sta ista kin ga lt nak nek val vel tol hoz hez rol',
    // Polish, Czech and their neighbours
    'a e i u y ie em om ou ovi owi ova uv',
    // Russian, Ukrainian and Bulgarian
    'а я у ю е и ы ом ем ой ей ою ым ов ин ові',
  ].flatMap((endings) => endings.split(' ')),
);

/** The last letter of a name, which an ending takes the place of: "Marta" and "Marty", "Ольга" and "Ольге". */
export const DROPPED_LETTERS: string[] = ['a', 'а', 'я', 'й', 'ь'];
