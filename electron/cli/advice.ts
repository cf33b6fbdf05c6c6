import { codeOf, type ErrorCode, messageOf } from '../../shared/errors.ts';

const WITH_COOKIES = 'Do so in the studio’s browser, or pass your browser’s cookies with --cookies.';

/** The engine says what is wrong; the flag that helps is the command's to name. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  'sign-in': WITH_COOKIES,
  challenge: WITH_COOKIES,
  held: 'Mend the cause and update again, or make the changes with `focus accept`. `focus undo` takes back the rest of the update.',
  'needs-scripts': 'Try again with --render.',
  'rules-outdated': 'Add --relearn for that.',
  'model-outdated': '`focus train` trains a model, and `focus train --reset` drops it.',
  'text-remains': 'Running this command again does that.',
  'no-forum': 'Add one with: focus crawl URL',
  'several-forums': 'Name one with --forum.',
  'needs-folder': 'Name it with --out.',
  'needs-search': 'The flag for that is --search.',
  'search-forbidden': 'For an instance of your own, add --own-search.',
};

export const advised = (message: string, code = ''): string =>
  [message, ADVICE[code as ErrorCode]].filter(Boolean).join(' ');

export const describeError = (error: unknown): string => advised(messageOf(error), codeOf(error));
