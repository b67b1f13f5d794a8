// The compiler's Host in a page or a worker. It has only the package's own files. An author's are the `files` of a
// request, where `ship.png.ts` stands for the picture `ship.png`.
import { LIBRARY } from 'oledcade:library';
import { UserError } from '../runtime/errors.ts';
import { BROWSER_ROOT, BROWSER_TYPES_FOLDER } from './browser-folders.ts';
import { toCommonJs } from './common-js.ts';
import type { Host } from './host.ts';

const texts = new Map(Object.entries(LIBRARY));
// biome-ignore lint/security/noGlobalEval: `new Function` would add lines above the body, and so move those of a stack trace.
const runScript = eval;

export const HOST: Host = {
  packageRoot: BROWSER_ROOT,
  typesFolder: BROWSER_TYPES_FOLDER,
  isCaseSensitive: true,
  fileExists: (file) => texts.has(file),
  readFile: (file) => texts.get(file),
  realPath: (file) => file,
  assetModule(file) {
    throw new UserError(`Cannot read ${file}.`);
  },
  transpile: toCommonJs,
  evaluate: (body, parameters, file) =>
    runScript(`(function (${parameters}) {${body}\n})\n//# sourceURL=${file.replace(/\s/g, encodeURIComponent)}`),
  require(specifier, importer) {
    throw new UserError(
      `${importer} imports "${specifier}", but in a browser a game has only the kit and its own files.`,
    );
  },
};
