#!/usr/bin/env node
// Starts the built command, on a newer Node if this one is too old.
import fs from 'node:fs';
import module from 'node:module';
import os from 'node:os';
import { findNode, isNodeNewEnough, NODE_ADVICE } from '../scripts/setup/runtimes.js';

const command = new URL('../out/cli.js', import.meta.url);
/** Shells report death by a signal as this plus the signal's number. */
const SIGNALLED = 128;

function giveUp(advice) {
  console.error(`focus: ${advice}`);
  process.exit(1);
}

async function handOver() {
  const node = (await findNode()) ?? giveUp(NODE_ADVICE);
  const { spawn } = await import('node:child_process');
  // The channel closes when this process is killed, which ends the other too.
  const child = spawn(node, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, FOCUS_LAUNCHED: '1' },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('error', (error) => giveUp(`${error.message}. ${NODE_ADVICE}`));
  child.on('exit', (status, signal) => process.exit(status ?? SIGNALLED + os.constants.signals[signal]));
}

function endWithLauncher() {
  delete process.env.FOCUS_LAUNCHED;
  const end = () => process.kill(process.pid, 'SIGKILL');
  if (process.connected === false) end();
  process.on('disconnect', end);
  process.channel?.unref();
}

if (!fs.existsSync(command)) giveUp('The command is not built yet. Run: npm install');
if (isNodeNewEnough()) {
  if (process.env.FOCUS_LAUNCHED) endWithLauncher();
  module.enableCompileCache();
  await import(command);
} else {
  await handOver();
}
