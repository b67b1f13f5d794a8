// One HTML file round a page's code. It uses no Node API, since the studio writes such files too.

export interface PageCode {
  readonly script: string;
  readonly style: string;
}

/** Set-up code runs before the player does, and a page that it stops must not stay blank. */
const SHOW_ERROR =
  'document.body.append(Object.assign(document.createElement("p"),{className:"card",role:"alert",textContent:error}))';

export const showingErrors = {
  banner: '"use strict";try{',
  footer: `}catch(error){${SHOW_ERROR};console.error(error)}`,
};

/** One HTML file with the code in it. */
export function pageHtml(title: string, { script, style }: PageCode): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="generator" content="oledcade">
<title>${title.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This game needs JavaScript. Для игры нужен JavaScript.</noscript>
<script>${inlineScript(script)}</script>
</body>
</html>
`;
}

/**
 * esbuild escapes `</script`, but after `<!--` a `<script` also hides the element's end from the parser.
 * This escape means the same in a string, a template, a regular expression and a name.
 */
function inlineScript(script: string): string {
  return script.replace(/<(s)(?=cript)/gi, (_, letter: string) => `<\\u00${letter.charCodeAt(0).toString(16)}`);
}
