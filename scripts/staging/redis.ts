import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';

export interface StagedRedis {
  url: string;
  port: number;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a real Redis on loopback, which writes nothing to disk. */
export async function stageRedis(...settings: string[]): Promise<StagedRedis> {
  const port = await freePort();
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', '', ...settings]);
  await once(server, 'spawn').catch(() => {
    throw new Error('This needs redis-server on the PATH. On Debian or Ubuntu: sudo apt-get install redis-server');
  });
  const closed = once(server, 'close');
  const stop = async (): Promise<void> => {
    server.kill();
    await closed;
  };
  for await (const line of createInterface(server.stdout)) {
    if (!/Ready to accept connections/i.test(line)) continue;
    server.stdout.resume();
    return { url: `redis://127.0.0.1:${port}`, port, stop };
  }
  throw new Error(`redis-server did not start on port ${port}.`);
}
