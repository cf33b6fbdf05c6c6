import { addressesIn, remarkWarning } from '../../../shared/address-list.ts';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import { readTextFile } from '../text-file.ts';
import { parseTypedAddress } from '../url/url.ts';

export { withoutLogin } from '../url/url.ts';

/** The addresses as they were typed, each of which is known to be one. */
export function readUrlList(file: string, onPassedOver?: (warning: string) => void, most?: number): string[] {
  const text = readTextFile(file, 'list');
  const listed = addressesIn(text, file, most);
  for (const { line, address } of listed) {
    try {
      parseTypedAddress(address);
    } catch (error) {
      throw new FocusError(`Line ${line} of ${file}: ${messageOf(error)}`);
    }
  }
  if (listed.length === 0) throw new FocusError(`${file} holds no URL. Put one on each line.`);
  const warning = remarkWarning(text, listed, file);
  if (warning) onPassedOver?.(warning);
  return listed.map(({ address }) => address);
}
