// Builds the web app into dist/web.
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { gameCatalogue } from './scripts/game-catalogue.ts';

const BACKGROUND = '#11141a';
const ICON_SIZES = [192, 512];

/** A snake after its food. The margin keeps it whole when a phone crops the icon to a circle. */
const ICON = [
  '................',
  '................',
  '................',
  '................',
  '....bbbb...y....',
  '....b.....yyy...',
  '....b......y....',
  '....b...........',
  '....bbbbbbbb....',
  '...........b....',
  '...........b....',
  '....bbbbbbbb....',
  '................',
  '................',
  '................',
  '................',
];
const ICON_COLORS: Record<string, number[]> = { '.': [7, 10, 15], b: [96, 208, 255], y: [255, 216, 64] };

function drawIcon(size: number): Buffer {
  const png = new PNG({ width: size, height: size });
  const dot = size / ICON.length;
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const isGap = Math.max(x % dot, y % dot) >= dot * 0.9;
      const color = ICON_COLORS[isGap ? '.' : ICON[Math.floor(y / dot)][Math.floor(x / dot)]];
      png.data.set([...color, 255], (y * size + x) * 4);
    }
  }
  return PNG.sync.write(png);
}

const icons: Plugin = {
  name: 'oledcade-icons',
  generateBundle() {
    for (const size of ICON_SIZES)
      this.emitFile({ type: 'asset', fileName: `icon-${size}.png`, source: drawIcon(size) });
  },
};

export default defineConfig({
  root: fileURLToPath(new URL('src/web', import.meta.url)),
  base: './',
  publicDir: false,
  build: { outDir: '../../dist/web', emptyOutDir: true, target: 'es2022', modulePreload: { polyfill: false } },
  plugins: [
    icons,
    gameCatalogue,
    VitePWA({
      injectRegister: false,
      manifest: {
        name: 'oledcade',
        short_name: 'oledcade',
        description: 'Games for tiny monochrome screens',
        display: 'standalone',
        background_color: BACKGROUND,
        theme_color: BACKGROUND,
        icons: ICON_SIZES.flatMap((size) =>
          ['any', 'maskable'].map((purpose) => ({
            src: `icon-${size}.png`,
            sizes: `${size}x${size}`,
            type: 'image/png',
            purpose,
          })),
        ),
      },
      strategies: 'injectManifest',
      srcDir: '.',
      filename: 'sw.ts',
      injectManifest: { globPatterns: ['*.{html,png}', 'assets/*'], rollupFormat: 'iife' },
    }),
  ],
});
