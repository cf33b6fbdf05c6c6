import path from 'node:path';
import { packageRoot } from '../engine/api/basics.ts';

export const builtFile = (...parts: string[]): string => path.join(packageRoot, 'out', ...parts);
