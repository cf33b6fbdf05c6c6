// `npm start`: the studio, or the demo in the terminal where there is no display.
import { installAndBuild, needWindows, node, runOrExit, tool } from './setup/checkout.js';
import { hasDisplay, isDisplayVirtual } from './setup/display.js';

installAndBuild();
if (hasDisplay()) {
  needWindows();
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  if (isDisplayVirtual()) flags.push('--disable-gpu');
  runOrExit(...tool('electron'), '.', ...flags, ...process.argv.slice(2));
} else {
  console.error(
    'There is no display, so the studio cannot open. Here is a demo forum, learned and crawled in the terminal.\n',
  );
  runOrExit(node, 'bin/focus.js', 'demo', '--crawl');
}
