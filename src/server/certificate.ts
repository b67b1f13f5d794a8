// The certificate of `serve --lan`. It is kept between runs, because a phone warns again about each new one.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generate } from 'selfsigned';
import * as z from 'zod/mini';
import { readLimited } from '../files/disk.ts';
import { describeFailure } from '../files/failure.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../runtime/versioned-json.ts';
import type { Certificate } from './static-server.ts';

const FORMAT: JsonFormat<Certificate> = {
  noun: 'certificate',
  version: 1,
  maxBytes: 64 * 1024,
  schema: z.object({ key: z.string(), cert: z.string() }),
};
const DNS_NAME = 2;
const IP_ADDRESS = 7;
const DAY_MS = 24 * 60 * 60 * 1000;
const LIFE_DAYS = 365;

/** The kept certificate while it will do for these addresses, or else a new one. Trouble in keeping it is reported. */
export async function certificateFor(
  addresses: readonly string[],
  dataFolder: string,
  report: (message: string) => void,
): Promise<Certificate> {
  // In a folder of its own, where no game's save can have its name.
  const path = join(dataFolder, 'lan', 'certificate.json');
  const kept = readUsable(path, addresses);
  if (kept) return kept;
  const made = await makeCertificate(addresses);
  try {
    writePrivately(path, writeVersioned(FORMAT, made));
  } catch (error) {
    report(`The certificate cannot be kept, so the phone will warn again next time: ${describeFailure(error)}`);
  }
  return made;
}

function readUsable(path: string, addresses: readonly string[]): Certificate | undefined {
  try {
    const kept = readVersioned(FORMAT, readLimited(path, FORMAT));
    const x509 = new X509Certificate(kept.cert);
    const isInDate = Date.parse(x509.validFrom) <= Date.now() && Date.now() + DAY_MS < Date.parse(x509.validTo);
    const hasAddresses = addresses.every((address) => x509.checkIP(address));
    return isInDate && hasAddresses && x509.checkPrivateKey(createPrivateKey(kept.key)) ? kept : undefined;
  } catch {
    // There is none yet, or it is damaged. Nothing is lost by making another.
    return undefined;
  }
}

/** A mode applies only to a new file, so the old one goes first. */
function writePrivately(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  writeFileSync(path, text, { mode: 0o600, flag: 'wx' });
}

async function makeCertificate(addresses: readonly string[]): Promise<Certificate> {
  const ips = ['127.0.0.1', ...addresses].map((ip) => ({ type: IP_ADDRESS, ip }) as const);
  const made = await generate([{ name: 'commonName', value: 'oledcade' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // A phone's clock may be behind ours.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + LIFE_DAYS * DAY_MS),
    extensions: [
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [{ type: DNS_NAME, value: 'localhost' }, ...ips] },
    ],
  });
  return { key: made.private, cert: made.cert };
}
