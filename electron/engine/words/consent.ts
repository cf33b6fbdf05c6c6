/** What a page says that asks for a visitor's age, or for consent to cookies or terms. */
export const QUESTION_WORDS = new RegExp(
  [
    '(?<!\\d)(?:18|19|20|21) ?(?:\\+|years|jahre|ans|años|anos|anni|jaar|lat|let|år|vuotta|év|yaş|лет|років|岁|歲|歳|세)',
    'over 18|of legal age|adults? only|date of birth|volljährig|geburtsdatum|majeur|mayor de edad|maior de idade|maggiorenne',
    'cookie|куки|çerez|ciastecz|eväste|sütik|クッキー|쿠키|consent|einwillig|zustimm|toestemming|согласи|同意|동의',
    '(?:accept|agree to) (?:the|our|these) (?:terms|rules|conditions)',
  ].join('|'),
  'iu',
);

/** What the link that answers it is called, in lower case, without accents or spaces. */
export const CONSENT_NAMES = `
  (?:yes)?i?(?:accept|agree|consent)(?:andcontinue)? (?:allow|reject|decline)(?:all|cookies)
  (?:alle)?(?:cookies)?(?:akzeptieren|zustimmen|annehmen) einverstanden ichstimmezu (?:tout)?accepter jaccepte
  aceptar(?:todo|todas)? acepto aceitar(?:tudo|todos)? accetta(?:tutto|tutti)? accetto (?:alles)?accepteren akkoord
  akceptuje? zgadzamsie souhlasim godkann(?:alla)? hyvaksy(?:kaikki)? kabulet принять(?:все)? согласен
  我?同意(?:する)? (?:全部)?接受 동의`;
