// Runs the command inside the test's own process, where the engine is already compiled: a crawl of a small forum costs
// a fifth of what it does in a new one. A test of signals, input, the environment or the build starts it with focus.ts.
import { AsyncLocalStorage } from 'node:async_hooks';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { runCommand } from '../../electron/cli/program.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const streamsOfCommand = new AsyncLocalStorage();

for (const name of ['stdout', 'stderr']) {
  const real = process[name];
  Object.defineProperty(process, name, { configurable: true, get: () => streamsOfCommand.getStore()?.[name] ?? real });
}

/** Resolves to the command's exit status and output. */
export async function focus(...args) {
  const streams = { stdout: new PassThrough(), stderr: new PassThrough() };
  const said = Promise.all([text(streams.stdout), text(streams.stderr)]);
  const earlier = new Set(SIGNALS.flatMap((name) => process.listeners(name)));
  const status = await streamsOfCommand.run(streams, runCommand, args.map(String));
  for (const name of SIGNALS)
    for (const listener of process.listeners(name)) if (!earlier.has(listener)) process.off(name, listener);
  for (const stream of Object.values(streams)) stream.end();
  const [stdout, stderr] = await said;
  return { status, stdout, stderr };
}
