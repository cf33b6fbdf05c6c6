// Apart from `crawl.ts`, so that the worker that reads pages can load its code while this thread loads the crawl's.
import { readers } from '../forum/read/readers.ts';

export const warmUp = (): void => void readers.ready();
