// `npm run screenshots [-- SCENE...]`: retakes the manual's pictures. Needs an X display and ImageMagick.
import { installAndBuild, needWindows, node, runOrExit } from './setup/checkout.js';

installAndBuild();
runOrExit(...needWindows(), node, 'scripts/screenshots/take.js', ...process.argv.slice(2));
