// Logistic models, in log-odds. They were fitted on crawls of the Wikispeedia link graph (West and Leskovec) for the topics
// in scripts/tuning-topics.json, then rounded. No feature holds a word of any language: docs/topics.md has the method.

/** A page, by the user's words alone. */
export const WORD_WEIGHTS = { bias: -3.9, density: 0.5, variety: 2.8, earliness: 1.8 };

/** A page, by the user's words and by the other pages. A long page uses many words by chance. */
export const PAGE_WEIGHTS = {
  bias: -1.05,
  density: 0.3,
  variety: 1.7,
  earliness: 1.5,
  likeRelevant: 2.6,
  termOdds: 2.5,
  leadOdds: 1.3,
  twins: 1.3,
  length: -1.2,
};

/** A link. A page's opening links tend to lead to broader subjects. The graph has no menus: that weight is set, not fitted. */
export const LINK_WEIGHTS = {
  bias: -2.55,
  wordInAnchor: 2.2,
  anchorOdds: 0.9,
  anchorIsCommon: -0.3,
  wordsNearby: 1.3,
  contextOdds: 0.4,
  relevantParents: 0.7,
  neighbours: 1.5,
  siblings: 0.5,
  traits: 3,
  isEarly: -0.8,
  crowd: -0.3,
  inFurniture: -2,
};
