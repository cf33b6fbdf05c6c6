#!/usr/bin/env node
// Starts the built command, on a newer Node if this one is too old.
import module from 'node:module';
import { findNode, isNodeNewEnough, NODE_ADVICE } from '../scripts/setup/runtimes.js';

async function handOver() {
  const node = await findNode();
  if (!node) {
    console.error(NODE_ADVICE);
    process.exit(1);
  }
  const { spawn } = await import('node:child_process');
  // The channel closes when this process is killed, which ends the other too.
  const child = spawn(node, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, FOCUS_LAUNCHED: '1' },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (status) => process.exit(status ?? 1));
}

function endWithLauncher() {
  delete process.env.FOCUS_LAUNCHED;
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
}

if (isNodeNewEnough()) {
  if (process.env.FOCUS_LAUNCHED) endWithLauncher();
  module.enableCompileCache();
  await import('../out/cli.js');
} else {
  await handOver();
}
