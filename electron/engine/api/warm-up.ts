// Apart from `crawl.ts`, so that the worker that reads pages can load its code while this thread loads the crawl's.
export { startReader as warmUp } from '../forum/read/page-worker.ts';
