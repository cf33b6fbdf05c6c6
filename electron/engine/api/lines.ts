export { writeToStream } from '../corpus/export/destination.ts';
export { jsonLines } from '../corpus/export/jsonl.ts';
