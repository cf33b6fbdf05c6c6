// Bundles the command, the studio and their workers into out/. Runs on Node 20 too, since `prepare` calls it.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (file) => path.join(root, file);
const manifest = JSON.parse(fs.readFileSync(inRoot('package.json'), 'utf8'));
const common = { absWorkingDir: root, bundle: true, logLevel: 'warning' };

const workers = fs
  .readdirSync(inRoot('electron'), { recursive: true })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [path.basename(file, '.ts'), path.join('electron', file)]);

fs.rmSync(inRoot('out'), { recursive: true, force: true });

// Entries and chunks lie side by side, so that `workerFile` finds a worker from any of them.
await build({
  ...common,
  entryPoints: { cli: 'electron/cli/main.ts', ...Object.fromEntries(workers) },
  outdir: 'out',
  platform: 'node',
  target: 'node22',
  format: 'esm',
  splitting: true,
  // `dependencies` holds only what cannot be bundled: native code, and code that reads its own files.
  external: ['electron', ...Object.keys(manifest.dependencies)],
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});
