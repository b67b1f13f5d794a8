import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { certificateFor } from '../../src/server/certificate.ts';
import { lanAddresses, phoneInstructions } from '../../src/server/lan.ts';
import { readFolder, serveFiles } from '../../src/server/static-server.ts';
import { useBrowser, withPlayer } from '../support/browser.ts';
import { BIN, oledcade, scratchFolder } from '../support/command.ts';

const open = useBrowser();

/** Starts the command on a free port, and gives the address that it prints. */
async function serve(...words) {
  const env = { ...process.env, OLEDCADE_DATA_DIR: scratchFolder() };
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0', ...words], { env, stdio: ['ignore', 'pipe', 2] });
  onTestFinished(() => void child.kill());
  let output = '';
  for await (const chunk of child.stdout) {
    output += chunk;
    const url = /The arcade is at (\S+) /.exec(output)?.[1];
    if (url) return url;
  }
  throw new Error(`serve ended after: ${output}`);
}

async function startServer(options) {
  const server = await serveFiles({ files: new Map([['index.html', 'привет']]), port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

describe('the server', () => {
  it('listens on loopback alone, and answers only with its own files', async () => {
    const { host, url } = await startServer();
    expect([host, await (await fetch(`${url}?a=/`)).text()]).toEqual(['127.0.0.1', 'привет']);
    const refused = [fetch(`${url}..%2fpackage.json`), fetch(`${url}%`), fetch(url, { method: 'POST' })];
    expect((await Promise.all(refused)).map((response) => response.status)).toEqual([404, 404, 405]);
  });

  it('says in one line that a port is busy', async () => {
    const { port } = await startServer();
    const { status, stderr } = oledcade(scratchFolder(), 'serve', '--port', String(port));
    expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^oledcade: Port ${port} is busy.*\n$`))]);
  });
});

describe('--lan', () => {
  it('serves the arcade over HTTPS', async () => {
    const page = await open(await serve('--lan'), { ignoreHTTPSErrors: true });
    await page.getByRole('application').waitFor();
    expect(page.url()).toMatch(/^https:/);
  });

  it('has a certificate for its addresses, and prints its fingerprint under a QR code', async () => {
    const certificate = await certificateFor(['192.0.2.7'], scratchFolder(), expect.fail);
    const { host, port } = await startServer({ certificate });
    const socket = connect({ host, port, ca: certificate.cert });
    await once(socket, 'secureConnect');
    const { subjectaltname, fingerprint256 } = socket.getPeerCertificate();
    socket.destroy();
    expect(subjectaltname).toContain('192.0.2.7');
    const printed = phoneInstructions(['https://192.0.2.7:8064/'], certificate, false).join('\n');
    expect(printed).toMatch(new RegExp(`^([█▀▄ ]{25,}\n){13,}.*https://192.0.2.7:8064/[^]*${fingerprint256}$`));
  });

  it('keeps its certificate privately, until an address is new or the file is damaged', async () => {
    const folder = scratchFolder();
    const path = join(folder, 'lan/certificate.json');
    const certificateAt = async (address) => (await certificateFor([address], folder, expect.fail)).cert;
    const first = await certificateAt('192.0.2.7');
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(await certificateAt('192.0.2.7')).toBe(first);
    const second = await certificateAt('192.0.2.8');
    expect(second).not.toBe(first);
    writeFileSync(path, '{');
    const third = await certificateAt('192.0.2.8');
    expect(third).not.toBe(second);
    expect(await certificateAt('192.0.2.8')).toBe(third);
  });

  it('has a certificate even where none can be kept, and says so', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'lan'), 'not a folder');
    const reports = [];
    const { cert } = await certificateFor([], folder, (message) => reports.push(message));
    expect([cert, reports]).toEqual([
      expect.stringContaining('CERTIFICATE'),
      [expect.stringContaining('cannot be kept')],
    ]);
  });

  it("offers a real network's address before a container's", () => {
    const at = (address, internal = false) => [{ address, internal, family: 'IPv4' }];
    const interfaces = { lo: at('127.0.0.1', true), docker0: at('192.0.2.1'), wlan0: at('192.0.2.2') };
    expect(lanAddresses(interfaces)).toEqual(['192.0.2.2', '192.0.2.1']);
  });
});

describe('--out', () => {
  it('writes files that play the pack of --levels, offline too', async () => {
    const folder = scratchFolder();
    const name = '"><img src=x> $&';
    writeFileSync(join(folder, 'two.maze'), writeMaze(BUILT_IN_LEVELS.slice(3).map((level) => ({ ...level, name }))));
    expect(oledcade(folder, 'serve', '--out', 'site').status).toBe(0);
    const plainWorker = readFileSync(join(folder, 'site/sw.js'), 'utf8');
    expect(oledcade(folder, 'serve', '--out', 'site', '--levels', 'two.maze').stderr).toBe('');
    expect(readFileSync(join(folder, 'site/sw.js'), 'utf8')).not.toBe(plainWorker);

    const server = await serveFiles({ files: readFolder(folder), port: 0 });
    const page = await open(`${server.url}site/#/maze`, { serviceWorkers: 'allow' });
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await server.close();
    await page.reload();
    expect(await page.getByLabel('First level').getAttribute('max')).toBe('2');
    expect(await withPlayer(page, (player) => player.session.definition.levels.text)).toContain(name);
    expect(await page.locator('img').count()).toBe(0);
  });

  it("spares another site's page", () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'blog'));
    writeFileSync(join(folder, 'blog/index.html'), 'mine');
    const { status, stderr } = oledcade(folder, 'serve', '--out', 'blog');
    expect([status, stderr]).toEqual([1, expect.stringContaining('would be lost')]);
    expect(oledcade(join(folder, 'blog'), 'serve', '--out', '').stderr).toContain('is empty');
    expect([...readFolder(join(folder, 'blog')).values()].map(String)).toEqual(['mine']);
  });
});
