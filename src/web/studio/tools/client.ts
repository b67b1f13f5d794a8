// The page's way to the language service, which is fetched and started when it is first asked for.
import { type Remote, wrap } from 'comlink';
import { fetchAsset } from '../assets.ts';
import type { Language } from './language.ts';
import { Patience } from './patience.ts';

let service: { readonly language: Remote<Language>; readonly patience: Patience } | undefined;

/** Rejects with a UserError when the tools cannot be fetched, or do not answer. */
export async function withLanguage<Result>(ask: (language: Remote<Language>) => Promise<Result>): Promise<Result> {
  const script = await toolsScript();
  if (!service) {
    const { port1, port2 } = new MessageChannel();
    const worker = new Worker(URL.createObjectURL(script));
    worker.postMessage('language', [port2]);
    const giveUp = (): void => {
      worker.terminate();
      service = undefined;
    };
    service = { language: wrap<Language>(port1), patience: new Patience(giveUp) };
  }
  return service.patience.await(ask(service.language));
}

export async function toolsScript(): Promise<Blob> {
  return new Blob([await fetchAsset('tools')], { type: 'text/javascript' });
}
