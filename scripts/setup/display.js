// A display for the UI tests on a Linux machine that has none.
import { spawnSync } from 'node:child_process';

/** Xvfb, and the system libraries that Electron loads. */
const DEBIAN_PACKAGES = ['xvfb', 'xauth', 'libgtk-3-0', 'libnss3', 'libgbm1', 'libasound2'];
/** Larger than the largest window that the tests and screenshots open. */
const SCREEN = '-screen 0 1920x1200x24';

export const DISPLAY_ADVICE = `The UI tests need a display. Install one: sudo apt-get install ${DEBIAN_PACKAGES.join(' ')}`;

export const hasDisplay = () => process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const succeeds = (command, args, options) => spawnSync(command, args, { stdio: 'ignore', ...options }).status === 0;

function installAsRoot() {
  if (
    process.getuid() !== 0 ||
    succeeds('dpkg', ['--status', ...DEBIAN_PACKAGES]) ||
    !succeeds('apt-get', ['--version'])
  )
    return;
  console.error(`There is no display: installing ${DEBIAN_PACKAGES.join(', ')}`);
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  succeeds('apt-get', ['update', '-qq'], options);
  succeeds('apt-get', ['install', '--yes', '-qq', '--no-install-recommends', ...DEBIAN_PACKAGES], options);
}

/** The words to put before a command so that it has a display; null if none can be had. */
export function displayPrefix() {
  if (hasDisplay()) return [];
  installAsRoot();
  return succeeds('xvfb-run', ['--help']) ? ['xvfb-run', '--auto-servernum', '--server-args', SCREEN] : null;
}
