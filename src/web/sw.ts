// The service worker. It keeps every file of one build, so that all pages work offline after a visit to any of them.
// Workbox does the same, but would add 5 KB to a first load that may weigh 70.

interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript cannot load its types for workers beside those for pages. */
declare const self: {
  /** The build writes its list of files here. A file without a revision has one in its name. */
  readonly __WB_MANIFEST: readonly { url: string; revision: string | null }[];
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const FILES = self.__WB_MANIFEST;
const FOLDER = self.registration.scope;
const PAGE = `${FOLDER}index.html`;
/** Copies of the app in other folders of a site have caches of their own. */
const CACHE = `${FILES.map(({ url, revision }) => revision ?? url).join(' ')} ${FOLDER}`;
const PATIENCE_MS = 3000;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const revisions = new Map(FILES.map(({ url, revision }) => [url, revision]));
  // A file with its revision in its name never changes, so the copy that the page has just fetched will do.
  await cache.addAll(
    [...revisions].map(([url, revision]) => new Request(url, { cache: revision ? 'no-cache' : 'force-cache' })),
  );
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys()) if (name !== CACHE && name.endsWith(FOLDER)) await caches.delete(name);
  await self.clients.claim();
}

function kept(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true });
}

/** The page comes from the network when there is one, so that a new version or another pack shows at once. */
async function page(request: Request): Promise<Response> {
  const fetched = fetch(request);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetched.catch(() => undefined), tooLate]);
  if (fresh) return fresh;
  const copy = await kept(PAGE);
  // Some hosts redirect index.html to its folder, and a browser will not open a response that says it was redirected.
  return copy ? new Response(copy.body, copy) : fetched;
}

self.addEventListener('install', (event) => event.waitUntil(keepFiles()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (url === FOLDER || url === PAGE) event.respondWith(page(request));
  else if (FILES.some((file) => FOLDER + file.url === url))
    event.respondWith(kept(url).then((copy) => copy ?? fetch(request)));
});

export {};
