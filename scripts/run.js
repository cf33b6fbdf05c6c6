// Runs one of the project's scripts on a Node that is new enough, after the set-up. --windows also gives it a display.
import { installAndBuild, needWindows, node, runOrExit } from './setup/checkout.js';

const args = process.argv.slice(2);
installAndBuild();
if (args[0] === '--windows') runOrExit(...needWindows(), node, ...args.slice(1));
else runOrExit(node, ...args);
