/** Starts the service worker (sw.ts) once the page has loaded, so that the first game does not wait for it. */
export function keepForOffline(): void {
  // Browsers refuse the worker over a self-signed certificate. The games then play, but not offline.
  addEventListener('load', () => navigator.serviceWorker?.register('./sw.js').catch(() => {}));
}
