// A game that came in a link: it plays, and nothing of it is stored.
import { element } from '../../dom.ts';
import { addressOf } from '../address.ts';
import { decodeGame } from '../project/link.ts';
import { Runner } from '../runner.ts';
import type { Visit } from '../visit.ts';
import { ProblemList } from './problem-list.ts';

export async function openPlayPage({ bar, main, words, signal }: Visit, code: string): Promise<void> {
  const { name, files } = await decodeGame(code);
  if (signal.aborted) return;
  const runner = new Runner(files, { words, signal, isPlayOnly: true, onState: (state) => problems.show(state) });
  const problems = new ProblemList(words, runner);
  const seeCode = element('a', { class: 'primary', href: addressOf('code', { game: code }) }, words.seeCode);
  document.title = `${name || words.unnamed} · oledcade`;
  bar.append(element('div', { class: 'naming' }, element('h2', {}, name)), element('div', { class: 'tools' }, seeCode));
  main.className = 'play-page';
  main.append(problems.element, runner.element);
  problems.show(runner.state);
  await runner.start();
  runner.focus();
}
