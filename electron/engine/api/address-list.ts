import { addressesIn } from '../../../shared/address-list.ts';
import { FocusError, messageOf } from '../../../shared/errors.ts';
import { readTextFile } from '../text-file.ts';
import { parseTypedUrl } from '../url/url.ts';

export function readUrlList(file: string): string[] {
  const urls = addressesIn(readTextFile(file, 'list'), file).map(({ line, address }) => {
    try {
      return parseTypedUrl(address);
    } catch (error) {
      throw new FocusError(`Line ${line} of ${file}: ${messageOf(error)}`);
    }
  });
  if (urls.length === 0) throw new FocusError(`${file} holds no URL. Put one on each line.`);
  return [...new Set(urls)];
}
