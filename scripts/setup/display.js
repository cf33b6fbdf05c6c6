// What Electron needs of a Linux machine to open a window: a display, and the system's desktop libraries.
import { spawnSync } from 'node:child_process';

const XVFB_PACKAGES = ['xvfb', 'xauth'];
/** Newer Debian and Ubuntu releases add `t64` to some names. */
const LIBRARY_PACKAGES = ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1'];
/** Larger than the largest window that the tests and screenshots open. */
const SCREEN = '-screen 0 1920x1200x24';
export const IN_VIRTUAL_DISPLAY = ['xvfb-run', '--auto-servernum', '--server-args', SCREEN];

const howToInstall = (packages) => `On Debian or Ubuntu: sudo apt-get satisfy '${packages.join(', ')}'`;
export const DISPLAY_ADVICE = `There is no display, and no Xvfb to stand in for one. ${howToInstall(XVFB_PACKAGES)}`;
export const LIBRARY_ADVICE = `Electron lacks some system libraries. ${howToInstall(LIBRARY_PACKAGES)}`;

export const hasDisplay = () => process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
export const isDisplayVirtual = () => !!process.env.XAUTHORITY?.includes('xvfb-run');

const succeeds = (command, args, options) => spawnSync(command, args, { stdio: 'ignore', ...options }).status === 0;

/** Whether `isThere`, after installing `packages` if need be. Only root on a machine with no display installs unasked. */
function ensurePackages(packages, isThere) {
  if (isThere()) return true;
  if (hasDisplay() || process.getuid() !== 0 || !succeeds('apt-get', ['--version'])) return false;
  console.error(`There is no display: installing ${packages.join(', ')}`);
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  succeeds('apt-get', ['update', '-qq'], options);
  succeeds('apt-get', ['satisfy', '--yes', '-qq', '--no-install-recommends', ...packages], options);
  return isThere();
}

/** False if the system lacks a library that Electron's `binary` loads. */
export function ensureLibraries(binary) {
  const canLoad = () => !spawnSync('ldd', [binary], { encoding: 'utf8' }).stdout?.includes('=> not found');
  return process.platform !== 'linux' || ensurePackages(LIBRARY_PACKAGES, canLoad);
}

/** The words to put before a command so that it has a display; null if none can be had. */
export function displayPrefix() {
  if (hasDisplay()) return [];
  const hasXvfb = () => succeeds('xvfb-run', ['--help']) && succeeds('xauth', ['-V']);
  return ensurePackages(XVFB_PACKAGES, hasXvfb) ? IN_VIRTUAL_DISPLAY : null;
}
