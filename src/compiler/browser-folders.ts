/** Where the package seems to lie in a browser. */
export const BROWSER_ROOT = '/oledcade';
export const BROWSER_TYPES_FOLDER = `${BROWSER_ROOT}/node_modules/typescript/lib`;
