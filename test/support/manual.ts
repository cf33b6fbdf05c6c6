import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { packageRoot } from '../../electron/engine/paths.ts';

const codeIn = (page, language) =>
  [
    ...fs
      .readFileSync(path.join(packageRoot, 'docs', page), 'utf8')
      .matchAll(new RegExp(`^\`{3}${language}\\r?\\n(.*?)^\`{3}`, 'gms')),
  ].map(([, code]) => code);

const aimedAt = (forum, code) => code.replaceAll('https://forum.example.org/any/page', forum.sampleThreadUrl);

/** The steps of a guide, aimed at a demo forum. Each is a list of commands, as the words that a shell would pass. */
export const guideSteps = (page, forum) =>
  codeIn(page, 'sh').map((code) => parse(aimedAt(forum, code), { delimiter: ' ', relax_column_count: true }));

/** The scripts of the library's manual, aimed at a demo forum and with no pause between requests. */
export const libraryExamples = (forum) =>
  codeIn('library.md', 'js').map((code) => aimedAt(forum, code).replace('delay: 1', 'delay: 0'));
