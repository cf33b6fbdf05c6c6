// Prints the seconds that parse5 takes for a JSON list of pages. In the benchmark's own crowded heap, it takes far longer.
import fs from 'node:fs';
import { parse } from 'parse5';

const pages: string[] = JSON.parse(fs.readFileSync(process.argv[2] ?? '', 'utf8'));
const startedAt = performance.now();
for (const html of pages) parse(html);
console.log((performance.now() - startedAt) / 1000);
