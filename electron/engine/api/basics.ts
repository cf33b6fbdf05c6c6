// The few helpers that a front must share with the engine, so that both find and read things in the same way.
export { userAgent } from '../net/user-agent.ts';
export { packageRoot, resourcePath, workerFile } from '../paths.ts';
export { readTextFile, textOf, writeTextFile } from '../text-file.ts';
export { parseTypedAddress, parseTypedUrl } from '../url/url.ts';
