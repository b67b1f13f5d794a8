import '../player/index.ts';
import '../app.css';
import './dev.css';
import { DevPage } from './page.ts';
import { type DevState, EVENTS_PATH } from './protocol.ts';

let page: DevPage | undefined;

// It reconnects by itself, so the page outlives a restart of the server.
const events = new EventSource(EVENTS_PATH);
events.addEventListener('error', () => page?.disconnect());
events.addEventListener('message', ({ data }) => {
  const state: DevState = JSON.parse(data);
  page ??= new DevPage(state);
  page.follow(state);
});
