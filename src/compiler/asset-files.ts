// The files other than code that a game can import.

export function isPngFile(path: string): boolean {
  return /\.png$/i.test(path);
}

export function isTiledFile(path: string): boolean {
  return /\.tmj$/i.test(path);
}

export function isAssetFile(path: string): boolean {
  return isPngFile(path) || isTiledFile(path);
}
