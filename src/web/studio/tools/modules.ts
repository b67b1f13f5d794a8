// A game's files as modules for sandbox/linker.ts, rewritten just as `oledcade dev` and `oledcade bundle` rewrite them.
import ts from 'typescript';
import { SET_UP_RUNTIME, withSetUpHooks } from '../../../authoring/set-up-hooks.ts';
import { type GrowingTable, instrument } from '../../../compiler/checked/instrument.ts';
import { toCommonJs } from '../../../compiler/common-js.ts';
import { roundToFloat32 } from '../../../compiler/float32/rewrite.ts';
import type { Transpiled } from '../../../compiler/host.ts';
import { type Files, FOLDER } from '../project/project.ts';
import { type GameBuild, type GameModule, SET_UP_MODULE } from '../sandbox/protocol.ts';

/** Past all of the kit's, which was instrumented when the studio was built. */
const FIRST_FILE = 1000;
/** Each file's sites begin at a multiple of this, so that a change in one leaves the text of the others as it was. */
const SITES_APART = 100_000;

/** The last build's work, by all that went into it. */
let lastTranspiled = new Map<string, Transpiled>();

/** With the files' program, it is a checked run. */
export function buildModules(files: Files, program?: ts.Program): GameBuild {
  const table: GrowingTable = { files: new Array(FIRST_FILE), sites: [] };
  const rounds = Object.values(files).some((text) => text.includes('float32'));
  const modules: Record<string, GameModule> = {};
  const transpiled = new Map<string, Transpiled>();
  for (const [name, text] of Object.entries(files)) {
    if (name.endsWith('.json')) {
      modules[name] = { code: `module.exports = JSON.parse(${JSON.stringify(text)});`, imports: {} };
    } else if (!name.endsWith('.d.ts')) {
      table.sites.length += SITES_APART - (table.sites.length % SITES_APART);
      const source = program?.getSourceFile(FOLDER + name);
      const checked = program && source ? instrument(program.getTypeChecker(), source, table) : text;
      const key = `${name}\n${rounds}\n${checked}`;
      const module =
        lastTranspiled.get(key) ?? toCommonJs(withSetUpHooks(rounds ? roundToFloat32(checked) : checked), name);
      transpiled.set(key, module);
      modules[name] = { ...module, imports: importsOf(name, files) };
    }
  }
  lastTranspiled = transpiled;
  return { modules, table: { files: { ...table.files }, sites: { ...table.sites } } };
}

function importsOf(name: string, files: Files): Record<string, string> {
  const host = {
    fileExists: (path: string) => path.startsWith(FOLDER) && Object.hasOwn(files, path.slice(FOLDER.length)),
    readFile: () => undefined,
  };
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler, resolveJsonModule: true };
  const imports = { [SET_UP_RUNTIME]: SET_UP_MODULE };
  for (const { fileName: specifier } of ts.preProcessFile(files[name]).importedFiles) {
    const found = ts.resolveModuleName(specifier, FOLDER + name, options, host).resolvedModule;
    if (found) imports[specifier] = found.resolvedFileName.slice(FOLDER.length);
  }
  return imports;
}
