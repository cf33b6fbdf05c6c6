import path from 'node:path';
import { packageRoot } from '../engine/paths.ts';

export const builtFile = (...parts: string[]): string => path.join(packageRoot, 'out', ...parts);
