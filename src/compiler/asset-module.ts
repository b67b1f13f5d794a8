// Reads a picture or a map from disk, as the module of TypeScript that it stands for.
import { isPngFile } from './asset-files.ts';
import { pngModule } from './png-module.ts';
import { tiledModule } from './tiled/module.ts';

export function assetModule(file: string): string {
  return isPngFile(file) ? pngModule(file) : tiledModule(file);
}
