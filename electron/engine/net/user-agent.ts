import { UsageError } from '../../../shared/errors.ts';
import { VERSION } from '../../../shared/version.ts';

/** The name by which a robots.txt addresses this crawler. */
export const ROBOT_NAME = 'FocusStudio';

/** One printable word, with nothing that would end the header or its comment. */
const CONTACT = /^(?=.*[@.])[!-'*-[\]-~]{3,200}$/;

/** What the crawler and the embedded browser both send. `contact` is an e-mail or web address. */
export function userAgent(contact = ''): string {
  const address = contact.trim();
  if (address && !CONTACT.test(address)) {
    throw new UsageError('The contact must be an e-mail or web address in ASCII, with no spaces or brackets.');
  }
  return `Mozilla/5.0 (compatible; ${ROBOT_NAME}/${VERSION}${address && `; +${address}`})`;
}
