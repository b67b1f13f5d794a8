// `npm start`: sets the project up and serves the arcade. Words after `--` go to `oledcade serve`.
import { installAndBuild } from './set-up.mjs';

installAndBuild('cli', 'web', 'studio');
process.argv.splice(2, 0, 'serve');
await import('../bin/oledcade.js');
