// The files other than code that a game can import. Each stands for a module of TypeScript.
import { isPngFile, pngModule } from './png-module.ts';
import { isTiledFile, tiledModule } from './tiled/module.ts';

export function isAssetFile(path: string): boolean {
  return isPngFile(path) || isTiledFile(path);
}

export function assetModule(file: string): string {
  return isPngFile(file) ? pngModule(file) : tiledModule(file);
}
