// Pages that are built when a command runs, from the sources in the package.
import { bundleGames, outputText } from './bundle.ts';
import { type PageCode, showingErrors } from './page-html.ts';

export async function bundlePage(entry: string, games: readonly string[] = []): Promise<PageCode> {
  const { outputFiles } = await bundleGames(
    { entry, games },
    {
      platform: 'browser',
      format: 'iife',
      minify: true,
      banner: { js: showingErrors.banner },
      footer: { js: showingErrors.footer },
      outfile: 'page.js',
    },
  );
  return { script: outputText(outputFiles, '.js'), style: outputText(outputFiles, '.css') };
}
