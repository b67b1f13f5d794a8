import { ASSETS } from 'studio:page';
import { UserError } from '../../runtime/errors.ts';

const fetched = new Map<string, Promise<Blob>>();

/** One of the studio's larger files, fetched once. After a failure the next call tries again. */
export function fetchAsset(name: keyof typeof ASSETS): Promise<Blob> {
  const blob = fetched.get(name) ?? download(name);
  fetched.set(name, blob);
  return blob;
}

async function download(name: keyof typeof ASSETS): Promise<Blob> {
  try {
    const response = await fetch(ASSETS[name]);
    if (!response.ok) throw new Error(response.statusText);
    return await response.blob();
  } catch {
    fetched.delete(name);
    throw new UserError({
      en: 'A part of the studio could not be fetched. Connect to the network and reload.',
      ru: 'Часть студии не загрузилась. Подключитесь к сети и обновите страницу.',
    });
  }
}
