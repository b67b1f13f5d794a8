// A game's files as modules for sandbox/linker.ts, rewritten just as `oledcade dev` and `oledcade bundle` rewrite them.
import ts from 'typescript';
import { SET_UP_RUNTIME, withSetUpHooks } from '../../../authoring/set-up-hooks.ts';
import { type GrowingTable, instrument } from '../../../compiler/checked/instrument.ts';
import { toCommonJs } from '../../../compiler/common-js.ts';
import { roundToFloat32 } from '../../../compiler/float32/rewrite.ts';
import { type Files, FOLDER } from '../project/project.ts';
import { FIRST_FILE, FIRST_SITE, type GameBuild, type GameModule, SET_UP_MODULE } from '../sandbox/protocol.ts';

export function buildModules(program: ts.Program, files: Files, isChecked: boolean): GameBuild {
  const checker = program.getTypeChecker();
  const table: GrowingTable = { files: new Array(FIRST_FILE), sites: new Array(FIRST_SITE) };
  const rounds = Object.values(files).some((text) => text.includes('float32'));
  const modules: Record<string, GameModule> = {};
  for (const [name, text] of Object.entries(files)) {
    const source = program.getSourceFile(FOLDER + name) as ts.SourceFile;
    if (name.endsWith('.json')) {
      modules[name] = { code: `module.exports = JSON.parse(${JSON.stringify(text)});`, imports: {} };
    } else if (!source.isDeclarationFile) {
      const checked = isChecked ? instrument(checker, source, table) : text;
      const hooked = withSetUpHooks(rounds ? roundToFloat32(checked) : checked);
      modules[name] = { ...toCommonJs(hooked, name), imports: importsOf(source, files) };
    }
  }
  return { modules, table: { files: table.files.slice(FIRST_FILE), sites: table.sites.slice(FIRST_SITE) } };
}

function importsOf(source: ts.SourceFile, files: Files): Record<string, string> {
  const host = {
    fileExists: (path: string) => path.startsWith(FOLDER) && Object.hasOwn(files, path.slice(FOLDER.length)),
    readFile: () => undefined,
  };
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler, resolveJsonModule: true };
  const imports = { [SET_UP_RUNTIME]: SET_UP_MODULE };
  for (const { fileName: specifier } of ts.preProcessFile(source.text).importedFiles) {
    const found = ts.resolveModuleName(specifier, source.fileName, options, host).resolvedModule;
    if (found) imports[specifier] = found.resolvedFileName.slice(FOLDER.length);
  }
  return imports;
}
