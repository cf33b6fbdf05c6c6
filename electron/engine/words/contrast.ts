// How a sentence turns at a "but".
const anyOf = (spaced: string, unspaced: string): string => String.raw`(?<!\p{L})(?:${spaced})(?!\p{L})|${unspaced}`;

export const CONTRAST = new RegExp(
  anyOf(
    'but|(?:al)?though|however|while|whereas|aber|jedoch|mais|pero|mas|ma|però|maar|но|لكن',
    '但是?|可是|不过|けど',
  ),
  'iu',
);

/** After the turn, these go on about the same thing: "it looks good but is slow". A capital would begin a name. */
export const SAME_SUBJECT = new RegExp(
  String.raw`^\P{L}*(?:${anyOf(
    '[Ii]ts?|[Tt]hey|mine|is|was|are|were|has|had|does|did|not|never|too|very|so|a bit|a little|rather|quite|only|' +
      String.raw`\p{Ll}+(?:ly|ed)|es|er|sie|ist|nicht|zu|il|elle|pas|trop|no|non|não|muy`,
    '它|太|很|有点|不',
  )})`,
  'u',
);

const WISHES =
  '(?:(?:wanted|tried|hoped|hoping|expected|expecting|ready|prepared) to|wish I could)(?: really)? ' +
  '(?:love|like|enjoy|recommend|hate|dislike)|(?:high|great|big) (?:hopes|expectations)|' +
  '(?:wollte|versucht,?)(?: [^ ,]+){0,6} (?:mögen|lieben|hassen)|(?:große|hohe)n? (?:Hoffnungen|Erwartungen)|' +
  "(?:voulais|voulu|essayé)(?: vraiment)? (?:[dl]['’])?(?:aimer|adorer|détester)|quería que me (?:gustara|encantara)";
const BELIEFS =
  '(?:thought|hoped|hoping|expected)(?: [^ ]+){1,6} would|supposed to be|' +
  '(?:dachte|gehofft),?(?: [^ ]+){1,6} (?:wäre|würde|sei)';

/** Before the turn, these make praise or blame unreal: "I wanted to love it", unless an "and" says what came of it. */
export const EXPECTATION = new RegExp(
  `(?:${anyOf(`${WISHES}|${BELIEFS}`, '想要?(?:喜欢|爱上)|以为')})(?!.* (?:and|und|et|y) )`,
  'iu',
);
