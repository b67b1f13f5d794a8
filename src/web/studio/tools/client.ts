// The page's way to the language service, which is fetched and started when it is first asked for.
import { type Remote, wrap } from 'comlink';
import { fetchAsset } from '../assets.ts';
import type { Language } from './language.ts';

let service: Remote<Language> | undefined;

/** Rejects with a UserError when the tools cannot be fetched. */
export async function withLanguage<Result>(ask: (language: Remote<Language>) => Promise<Result>): Promise<Result> {
  const script = await toolsScript();
  if (!service) {
    const { port1, port2 } = new MessageChannel();
    new Worker(URL.createObjectURL(script)).postMessage('language', [port2]);
    service = wrap<Language>(port1);
  }
  return ask(service);
}

export async function toolsScript(): Promise<Blob> {
  return new Blob([await fetchAsset('tools')], { type: 'text/javascript' });
}
