// How a phone on the same network finds the arcade. Browsers give tilt only to HTTPS pages, hence the certificate.
import { X509Certificate } from 'node:crypto';
import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';
import type { Certificate } from './static-server.ts';

/** Containers, virtual machines and tunnels, which a phone is unlikely to reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|bridge|u?tun|tap|wg|tailscale)/i;

/** This machine's IPv4 addresses, the likeliest first. */
export function lanAddresses(interfaces: NodeJS.Dict<NetworkInterfaceInfo[]> = networkInterfaces()): string[] {
  return Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL_INTERFACE.test(a)) - Number(VIRTUAL_INTERFACE.test(b)))
    .flatMap(([, addresses = []]) => addresses)
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
}

/** The lines that tell how to open the arcade on a phone. */
export function phoneInstructions(urls: readonly string[], certificate: Certificate, hasColor: boolean): string[] {
  if (urls.length === 0) return ['This machine has no network address, so no phone can reach it. Join a network.'];
  const code = renderUnicodeCompact(urls[0], { border: 2 }).split('\n');
  return [
    // White on black whatever the terminal's theme, since not every camera reads an inverted code.
    ...code.map((line) => (hasColor ? `\x1b[97;40m${line}\x1b[0m` : line)),
    `On a phone in the same network, scan the code or open ${urls.join(' or ')}`,
    'If the browser warns of a self-signed certificate, accept it, then switch on "Steer by tilting".',
    `Its SHA-256 fingerprint: ${new X509Certificate(certificate.cert).fingerprint256}`,
  ];
}
