import type { LinkMeaning, LinkRole } from '../../shared/ipc/rules.ts';
import type { Hue } from '../../shared/overlay.ts';
import type { TemplateField } from '../../shared/template.ts';

/** How a link of each role is marked, the same in the page and beside its rule. */
export const MARKS: Record<LinkRole, { hue: Hue; badge: string }> = {
  entry: { hue: 'gray', badge: 'Home' },
  index: { hue: 'blue', badge: 'Board' },
  thread: { hue: 'green', badge: 'Thread' },
  indexFlip: { hue: 'violet', badge: 'Board page' },
  threadFlip: { hue: 'orange', badge: 'Thread page' },
  never: { hue: 'red', badge: 'Never' },
};

export interface Teachable {
  /** On the button that says so. */
  choice: string;
  hue: Hue;
  /** What to click. */
  target: string;
  /** Once it is taught. */
  outcome: string;
}

export const LINK_WORDS: Record<LinkMeaning, Teachable> = {
  index: {
    choice: 'Boards',
    hue: MARKS.index.hue,
    target: 'the name of a board',
    outcome: 'Links like that are now boards.',
  },
  thread: {
    choice: 'Threads',
    hue: MARKS.thread.hue,
    target: 'the title of a thread',
    outcome: 'Links like that are now threads.',
  },
  indexFlip: {
    choice: 'Board pages',
    hue: MARKS.indexFlip.hue,
    target: 'the link to page 2 of a board',
    outcome: 'Links like that are now further pages of a board.',
  },
  threadFlip: {
    choice: 'Thread pages',
    hue: MARKS.threadFlip.hue,
    target: 'the link to page 2 of a thread',
    outcome: 'Links like that are now further pages of a thread.',
  },
  never: {
    choice: 'Never follow',
    hue: MARKS.never.hue,
    target: 'a link that should never be followed',
    outcome: 'Links like that are never followed now.',
  },
};

const field = (choice: string, hue: Hue, target: string, outcome: string): Teachable => ({
  choice,
  hue,
  target,
  outcome,
});

export const FIELD_WORDS: Record<TemplateField, Teachable> = {
  author: field('Author', 'violet', 'the name of a post’s author', 'Authors are now read from there.'),
  time: field('Date', 'orange', 'the date of a post', 'Dates are now read from there.'),
  body: field('Text', 'teal', 'the text of a post', 'The text of posts is now read from there.'),
  quote: field('Quote', 'gray', 'a quote inside a post', 'Parts like that are now quotes.'),
  signature: field('Signature', 'gray', 'a signature', 'Parts like that are now left out of the text.'),
  skip: field(
    'Not a post',
    'gray',
    'an advert or a notice that is taken for a post',
    'What is marked up like that is no longer read as a post.',
  ),
  title: field('Title', 'gray', 'the title of the thread', 'Titles are now read from there.'),
  board: field('Board', 'gray', 'the name of the thread’s board', 'The board is now read from there.'),
};

export const CUSTOM_HUE: Hue = 'blue';

/** `custom` is the name of a field of the user's own. */
export type Lesson = LinkMeaning | TemplateField | { custom: string };

export const wordsOf = (lesson: Lesson): Teachable =>
  typeof lesson === 'string'
    ? { ...LINK_WORDS, ...FIELD_WORDS }[lesson]
    : field(
        lesson.custom,
        CUSTOM_HUE,
        `the value of “${lesson.custom}” in any post`,
        `“${lesson.custom}” is now read from there.`,
      );
export const isLinkLesson = (lesson: Lesson): lesson is LinkMeaning =>
  typeof lesson === 'string' && lesson in LINK_WORDS;
