// Bundles the command, the library, the studio and their workers into out/. Runs on Node 20 too, since `prepare` calls it.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildManual } from './manual.js';
import { thirdPartyNotices } from './notices.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (file) => path.join(root, file);
const manifest = JSON.parse(fs.readFileSync(inRoot('package.json'), 'utf8'));
const common = { absWorkingDir: root, bundle: true, metafile: true, logLevel: 'warning' };

const workerFiles = fs
  .readdirSync(inRoot('electron'), { recursive: true })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [path.basename(file, '.ts'), path.join('electron', file)]);
const { 'reader.worker': reader, ...workers } = Object.fromEntries(workerFiles);

fs.rmSync(inRoot('out'), { recursive: true, force: true });

const twin = workerFiles.find(([name], index) => workerFiles.findIndex(([other]) => other === name) < index);
if (twin) throw new Error(`Two workers are named ${twin[0]}, and would be built into one file.`);

// An `import` of one of Node's own modules reads all its exports, which loads what they need, such as fetch for
// node:http: a fifth of the command's start-up.
const lazyBuiltIns = {
  name: 'lazy-built-ins',
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:|http$)/ }, ({ path }) => ({ path, namespace: 'built-in' }));
    bundler.onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

// Entries and chunks lie side by side, so that `workerFile` finds a worker from any of them.
const forNode = {
  ...common,
  outdir: 'out',
  platform: 'node',
  target: 'node22',
  format: 'esm',
  splitting: true,
  plugins: [lazyBuiltIns],
  // `dependencies` holds what is not bundled: native code, and code that reads its own files.
  external: ['electron', ...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })],
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};
const forChromium = { ...common, platform: 'browser', target: 'chrome140' };

const bundles = await Promise.all([
  // The command and the page reader are built apart from the studio, whose imports would cut them into more chunks
  // and slow their start.
  build({ ...forNode, entryPoints: { 'reader.worker': reader }, splitting: false }),
  build({ ...forNode, entryPoints: { cli: 'electron/cli/main.ts' } }),
  build({ ...forNode, chunkNames: 'library-[name]-[hash]', entryPoints: ['electron/library/library.ts'] }),
  build({
    ...forNode,
    chunkNames: 'studio-[name]-[hash]',
    entryPoints: { main: 'electron/main/main.ts', host: 'electron/host/host.ts', ...workers },
  }),
  // A sandboxed preload script must be one CommonJS file.
  build({
    ...forChromium,
    entryPoints: ['electron/preload/bridge.ts', 'electron/preload/overlay.ts'],
    outdir: 'out',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['electron'],
  }),
  build({
    ...forChromium,
    entryPoints: { app: 'renderer/main.tsx', index: 'renderer/index.html', manual: 'renderer/styles/manual.css' },
    outdir: 'out/renderer',
    format: 'esm',
    minify: true,
    loader: { '.html': 'copy', '.woff2': 'file' },
  }),
]);

buildManual(root, inRoot('out/renderer'));
fs.copyFileSync(inRoot('electron/library/surface.d.ts'), inRoot('out/library.d.ts'));

// The language model's runtime loads these two from beside its own code.
for (const file of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'])
  fs.copyFileSync(inRoot(`node_modules/onnxruntime-web/dist/${file}`), inRoot(`out/${file}`));

const metafiles = bundles.map(({ metafile }) => metafile);
fs.writeFileSync(inRoot('out/THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(root, metafiles));
