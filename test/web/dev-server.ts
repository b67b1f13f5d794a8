// One `oledcade dev` for a whole test file, on a project in a folder with an awkward name.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { BIN } from '../support/command.ts';
import { gameText } from './dev-game.ts';

export function useDevServer(env: NodeJS.ProcessEnv = {}) {
  let child: ChildProcess;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'oledcade игра #1 ')));
  const dev = {
    url: '',
    file: join(folder, 'src', 'game.ts'),
    /** Saves as careful editors do: to another file, which is then renamed. */
    save(content: string | Uint8Array, name = 'game.ts') {
      const path = join(folder, 'src', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(`${path}~`, content);
      renameSync(`${path}~`, path);
    },
    /** Stops the server, and starts it on the same port with these flags. */
    async restart(...flags: string[]) {
      child.kill();
      await once(child, 'exit');
      await start('--port', new URL(dev.url).port, ...flags);
    },
  };
  async function start(...words: string[]) {
    child = spawn(process.execPath, [BIN, 'dev', ...words], {
      cwd: folder,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
    dev.url = /http:\S+/.exec(String(line))[0];
  }
  beforeAll(() => {
    dev.save(gameText());
    return start('--port', '0');
  });
  afterAll(() => {
    child?.kill();
    rmSync(folder, { recursive: true, force: true });
  });
  return dev;
}
