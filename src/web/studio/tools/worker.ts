// The script with TypeScript in it. It is fetched once and run twice: in the studio as the language service, which runs none
// of a game's code, and in the sandbox as the compiler, which runs its set-up.
import { expose } from 'comlink';
import { Compiler } from './compiler.ts';
import { Language } from './language.ts';

addEventListener(
  'message',
  ({ data, ports }) => expose(data === 'compiler' ? new Compiler() : new Language(), ports[0]),
  { once: true },
);
