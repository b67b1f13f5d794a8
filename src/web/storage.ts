// Texts in the browser's storage. What it refuses, being blocked or full, is held until the page closes.

/** localStorage lasts and is shared by tabs. sessionStorage is one tab's own, and outlasts a reload. */
type Area = 'localStorage' | 'sessionStorage';

const refused = new Map<string, string>();

/** Empty where there is none. */
export function readText(area: Area, key: string): string {
  try {
    return refused.get(area + key) ?? window[area].getItem(key) ?? '';
  } catch {
    return '';
  }
}

/** An empty text removes the key. Says whether the browser took it. */
export function writeText(area: Area, key: string, text: string): boolean {
  refused.delete(area + key);
  try {
    if (text) window[area].setItem(key, text);
    else window[area].removeItem(key);
    return true;
  } catch {
    refused.set(area + key, text);
    return false;
  }
}
