import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The folder of this package, whether this code runs from `src` or from the bundle in `dist`. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('oledcade/package.json'));
