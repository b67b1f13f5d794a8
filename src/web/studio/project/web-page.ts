// One HTML file that plays a game, as `oledcade bundle` writes.
import { type PageCode, pageHtml, showingErrors } from '../../../authoring/page-html.ts';
import type { GameBuild } from '../sandbox/protocol.ts';

/** The script of `player` sets a variable `page` to the exports of sandbox/standalone.ts. */
export function webPage(title: string, { modules }: GameBuild, player: PageCode): string {
  const linked = Object.entries(modules).map(
    ([name, { code, imports }]) =>
      `${JSON.stringify(name)}:{imports:${JSON.stringify(imports)},run(exports,require,module){${code}\n}}`,
  );
  // esbuild has done this for the player. TypeScript does not, and the escape means the same wherever the text can stand.
  const game = linked.join(',\n').replace(/<\/(?=script)/gi, '<\\/');
  const { banner, footer } = showingErrors;
  return pageHtml(title, {
    ...player,
    script: `${banner}(()=>{${player.script}return page})().play({${game}})${footer}`,
  });
}
