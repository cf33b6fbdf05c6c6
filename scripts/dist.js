// `npm run dist`: this system's installers, or only the app's folder where their tools cannot be downloaded.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build, DIR_TARGET, Platform } from 'electron-builder';
import { needElectron, root } from './setup/checkout.js';
import { electronFolder } from './setup/electron.js';

const NETWORK_FAILURE = /ENOTFOUND|EAI_AGAIN|ECONNRE|ETIMEDOUT|ENETUNREACH|fetch failed|(status|response) code [45]/i;

const { values: flags } = parseArgs({
  options: {
    folder: { type: 'boolean' },
    installers: { type: 'boolean' },
    out: { type: 'string', default: 'dist' },
  },
});
const directories = { output: path.resolve(flags.out) };
const wantedVersion = JSON.parse(fs.readFileSync(path.join(root, 'node_modules/electron/package.json'))).version;

const buildInstallers = () => build({ projectDir: root, publish: 'never', config: { directories } });

/** Downloads nothing: it takes the Electron that `npm start` runs. */
async function buildFolder(electronDist, electronVersion) {
  const targets = Platform.current().createTarget(DIR_TARGET);
  await build({ projectDir: root, publish: 'never', targets, config: { directories, electronDist, electronVersion } });
  console.log(`The app's folder, on Electron ${electronVersion}, is in ${directories.output}`);
}

/** Resolves to the reason why the installers cannot be built on this machine, or to null once they are built. */
async function tryInstallers(electronVersion) {
  if (electronVersion !== wantedVersion)
    return `Electron ${wantedVersion} and the installers' tools cannot be downloaded`;
  try {
    await buildInstallers();
    return null;
  } catch (error) {
    if (!NETWORK_FAILURE.test(`${error.code} ${error.message}`)) throw error;
    return `the installers' tools cannot be downloaded (${error.message})`;
  }
}

if (flags.installers) {
  await buildInstallers();
} else {
  needElectron();
  const folder = fs.realpathSync(electronFolder(root));
  const version = fs.readFileSync(path.join(folder, 'version'), 'utf8').trim().replace(/^v/, '');
  const obstacle = flags.folder ? null : await tryInstallers(version);
  if (flags.folder || obstacle) await buildFolder(folder, version);
  if (obstacle) console.log(`No installer was built, because ${obstacle}.`);
}
