export { reextract } from '../forum/crawl/reextract.ts';
