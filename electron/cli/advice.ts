import { codeOf, type ErrorCode, messageOf } from '../../shared/errors.ts';

const WITH_COOKIES = 'Do so in the studio’s browser, or pass your browser’s cookies with --cookies.';

/** The engine says what is wrong; the flag that helps is the command's to name. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  'sign-in': `${WITH_COOKIES} A name and password that the browser itself asks for go in the address or a netrc file.`,
  consent: WITH_COOKIES,
  challenge:
    'Try later, or ask the site’s owner to let FocusStudio in. You can answer it in the studio’s browser, but the site may tie the answer, and any cookies, to that browser alone.',
  held: 'Mend the cause and update again, or make the changes with `focus accept`. `focus undo` takes back the rest of the update.',
  'needs-scripts': 'Try again with --render.',
  'rules-outdated': 'Add --relearn for that.',
  'model-outdated': '`focus train` trains a model, and `focus train --reset` drops it.',
  'text-remains': 'Running this command again does that.',
  'no-model': 'Remove the file to have it downloaded again, or name another folder in FOCUS_MODEL_DIR.',
  'not-scored': 'Run `focus score` with the same query first.',
  'no-forum': 'Add one with: focus crawl URL',
  'no-saved-search': 'Make one with: focus search QUERY --save NAME',
  'several-forums': 'Name one with --forum.',
  'needs-folder': 'Name it with --out.',
  'needs-search': 'The flag for that is --search.',
  'search-forbidden': 'For an instance of your own, add --own-search.',
};

export const advised = (message: string, code = ''): string =>
  [message, ADVICE[code as ErrorCode]].filter(Boolean).join(' ');

export const describeError = (error: unknown): string => advised(messageOf(error), codeOf(error));
