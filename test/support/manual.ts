import fs from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../../electron/engine/paths.ts';

/** The scripts of the library's manual, aimed at a demo forum and with no pause between requests. */
export const libraryExamples = (forum) =>
  [...fs.readFileSync(path.join(packageRoot, 'docs', 'library.md'), 'utf8').matchAll(/^```js\r?\n(.*?)^```/gms)].map(
    ([, code]) =>
      code.replaceAll('https://forum.example.org/any/page', forum.sampleThreadUrl).replace('delay: 1', 'delay: 0'),
  );
