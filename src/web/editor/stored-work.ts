// When the editor's work goes to and comes from the browser's storage.
import { DraftStore, KEY } from './draft-store.ts';
import type { Work } from './work.ts';

/** A longer draft would hold up every stroke, so it is stored after a pause, or when the person leaves. */
const MOST_LEVELS_STORED_AT_ONCE = 200;
const PAUSE_MS = 1000;
/** In sessionStorage, which a tab has to itself and keeps over a reload. */
const LAST_DELETION_KEY = `${KEY}:last-deletion`;

/** It lasts while the person visits the app's other pages, and so do Undo and any work that storage refused. */
let tabStore: DraftStore | undefined;

/** `onSync` is called whenever the store may have met trouble, or got over it. */
export function openStoredWork(onSync: (store: DraftStore) => void, signal: AbortSignal): Work {
  tabStore ??= openStore();
  const store = tabStore;
  const { work } = store;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const sync = (): void => {
    clearTimeout(timer);
    store.sync();
    inSession((session) => session.setItem(LAST_DELETION_KEY, String(work.lastDeletion)));
    onSync(store);
  };
  sync();
  work.onChange(() => {
    clearTimeout(timer);
    if (work.draft.length <= MOST_LEVELS_STORED_AT_ONCE) sync();
    else timer = setTimeout(sync, PAUSE_MS);
  });
  // A page that the browser froze, or kept for Back, has missed its storage events.
  for (const type of ['pagehide', 'pageshow', 'blur', 'focus']) addEventListener(type, sync, { signal });
  document.addEventListener('visibilitychange', sync, { signal });
  addEventListener('storage', ({ key }) => key === KEY && sync(), { signal });
  signal.addEventListener('abort', () => {
    work.dropListeners();
    sync();
  });
  return work;
}

function openStore(): DraftStore {
  const store = new DraftStore(() => localStorage);
  inSession((session) => store.work.recallDeletion(Number(session.getItem(LAST_DELETION_KEY))));
  return store;
}

function inSession(use: (session: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    // Storage is blocked or full, which the page says when it matters to the levels.
  }
}
