import { addressesIn, otherUrlsIn } from '../../../shared/address-list.ts';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import { readTextFile } from '../text-file.ts';
import { parseTypedAddress } from '../url/url.ts';

/** The addresses as they were typed, each of which is known to be one. */
export function readUrlList(file: string, onPassedOver?: (warning: string) => void): string[] {
  const text = readTextFile(file, 'list');
  const listed = addressesIn(text, file);
  for (const { line, address } of listed) {
    try {
      parseTypedAddress(address);
    } catch (error) {
      throw new FocusError(`Line ${line} of ${file}: ${messageOf(error)}`);
    }
  }
  if (listed.length === 0) throw new FocusError(`${file} holds no URL. Put one on each line.`);
  const [first, ...rest] = otherUrlsIn(text, listed);
  const more = rest.length > 0 ? `, and so were ${formatCount(rest.length)} more` : '';
  if (first)
    onPassedOver?.(
      `An address on line ${first} of ${file} was taken for a remark${more}. To crawl it, give it a line of its own.`,
    );
  return listed.map(({ address }) => address);
}
