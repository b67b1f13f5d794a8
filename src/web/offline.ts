// The service worker keeps the player from the first visit, and any other page's code once it has been fetched.

/** `fetchExtras` gets what an installed app should also have. It runs at each start, since an update renames files. */
export function keepForOffline(fetchExtras: () => Promise<unknown>): void {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  let isInstalled = matchMedia('(display-mode: standalone)').matches;
  const keepExtras = (): void => {
    if (isInstalled && serviceWorker.controller) fetchExtras().catch(() => {});
  };
  addEventListener('load', () => {
    // Browsers refuse the worker over a self-signed certificate. The games then play, but not offline.
    serviceWorker.register('./sw.js').catch(() => {});
    keepExtras();
  });
  addEventListener('appinstalled', () => {
    isInstalled = true;
    keepExtras();
  });
  serviceWorker.addEventListener('controllerchange', () => {
    // What was fetched before the worker took over is asked for again, so that the worker keeps it too.
    for (const { name } of performance.getEntriesByType('resource')) fetch(name).catch(() => {});
    keepExtras();
  });
}
