// `npm run test:quick`: no browser, no terminal and no game built into firmware, which are what take the minutes.
import { defineConfig } from 'vitest/config';
import full from './vitest.config.ts';

export default defineConfig({
  test: {
    ...full.test,
    include: [
      'src/**/*.test.ts',
      'test/{authoring-checked,conformance,kit-reference,released-formats,russian-errors}.test.ts',
      'test/cli/{level,run}.test.ts',
      'test/compiler/{refusals,type-errors}.test.ts',
    ],
    // These wait for a virtual board.
    exclude: ['src/boards/{uno,upload}/**', 'src/uploader/**'],
  },
});
