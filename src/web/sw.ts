// The service worker. It keeps every file of one build, so that all pages work offline after a visit to any of them.
// Workbox does the same, but would add 5 KB to a first load that may weigh 70.

interface WorkerEvent {
  readonly request: Request;
  readonly resultingClientId: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript cannot load its types for workers beside those for pages. */
declare const self: {
  /** The build writes its list of files here. Those in `assets` have their revision in their names. */
  readonly __WB_MANIFEST: readonly { url: string; revision: string | null }[];
  readonly registration: ServiceWorkerRegistration;
  readonly clients: {
    claim(): Promise<void>;
    get(id: string): Promise<unknown>;
    matchAll(): Promise<{ id: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const FILES = self.__WB_MANIFEST;
const FOLDER = self.registration.scope;
const PAGE = `${FOLDER}index.html`;
/** Copies of the app in other folders of a site have caches of their own. */
const CACHE = `${FILES.map(({ url, revision }) => revision ?? url).join(' ')} ${FOLDER}`;
const PATIENCE_MS = 3000;
const FIRST_SERVER_FAULT = 500;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const revisions = new Map(FILES.map(({ url, revision }) => [url, revision]));
  // A file with its revision in its name never changes, so the copy that the page has just fetched will do.
  await cache.addAll(
    [...revisions].map(([url, revision]) => new Request(url, { cache: revision ? 'no-cache' : 'force-cache' })),
  );
  await self.skipWaiting();
}

/** A tab from an earlier build may still ask for that build's games, so its files stay until a page opens alone. */
async function dropEarlierBuilds(page: string): Promise<void> {
  // This waits until the page has replaced the one before it in its tab.
  await self.clients.get(page);
  if ((await self.clients.matchAll()).some(({ id }) => id !== page)) return;
  const names = await caches.keys();
  // They are in the order of their making, and a later one belongs to a worker that is being installed.
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0)))
    if (name.endsWith(FOLDER)) await caches.delete(name);
}

/** It comes from the network when there is one, so that a new version or another pack shows at once. */
async function latest(request: Request, url: string): Promise<Response> {
  const fetched = fetch(request);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetched.catch(() => undefined), tooLate]);
  if (fresh && fresh.status < FIRST_SERVER_FAULT) return fresh;
  const copy = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser will not open a response that says it was redirected.
  return copy ? new Response(copy.body, copy) : fetched;
}

self.addEventListener('install', (event) => event.waitUntil(keepFiles()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  const url = address === FOLDER ? PAGE : address;
  if (url.startsWith(`${FOLDER}assets/`))
    event.respondWith(caches.match(url, { ignoreVary: true }).then((copy) => copy ?? fetch(request)));
  else if (FILES.some((file) => FOLDER + file.url === url)) event.respondWith(latest(request, url));
  if (request.mode === 'navigate' && url === PAGE) event.waitUntil(dropEarlierBuilds(event.resultingClientId));
});

export {};
