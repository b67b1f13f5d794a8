// The games that are kept in this browser, the examples to begin from, and import.
import { EXAMPLES } from 'studio:page';
import { spriteModule } from '../../../png/sprite-module.ts';
import { button, download, element, hint, messageOf } from '../../dom.ts';
import { addressOf } from '../address.ts';
import type { Desk } from '../desk.ts';
import { importProject } from '../project/import.ts';
import { OpenProject } from '../project/open-project.ts';
import type { Entry } from '../project/shelf.ts';
import type { Visit } from '../visit.ts';
import { openDialog, refusalLine, row } from './dialog.ts';
import { pixelsOf } from './png-pixels.ts';

export function openGamesDialog(desk: Desk): void {
  const { visit } = desk;
  const { words, language } = visit;
  const examples = EXAMPLES.map(({ id, title, picture }) => {
    const choice = button('', () => visit.go(addressOf('example', { name: id })));
    choice.append(element('img', { src: picture, alt: '', width: 128, height: 64 }), title[language]);
    return choice;
  });
  const kept = element('div');
  const show = (): void => {
    kept.replaceChildren(...keptGames(desk, showAgain));
  };
  const showAgain = (): void => {
    desk.project.sync();
    show();
    kept.querySelector('button')?.focus();
  };
  show();
  openDialog(
    visit,
    words.games,
    kept,
    element('h3', {}, words.examples),
    element('div', { class: 'examples' }, ...examples),
    element('h3', {}, words.import),
    ...importControls(visit),
  );
}

function keptGames({ visit, project: open }: Desk, onChange: () => void): Node[] {
  const { words, language, shelf } = visit;
  const act = (label: string, name: string, work: () => void): HTMLElement => {
    const onClick = (): void => {
      work();
      onChange();
    };
    return button(label, onClick, { 'aria-label': `${label}: ${name}` });
  };
  const erase = (id: string, name: string): HTMLElement =>
    act(words.erase, name, () => {
      if (!confirm(words.reallyErase(name))) return;
      shelf.erase(id);
      if (id === open.id) visit.go(addressOf(''));
    });
  const rowOf = (entry: Entry): HTMLElement => {
    const { id, text, project } = entry;
    if (!entry.project || !project) {
      const save = button(words.download, () => download(`${id}.json`, text, 'application/json'));
      return row(hint(messageOf('error' in entry && entry.error)), save, erase(id, words.unnamed));
    }
    const name = project.name || words.unnamed;
    const date = new Date(project.savedAt).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
    const when = element('span', { class: 'hint' }, shelf.isSaved(id) ? date : words.notSaved);
    if (project.isDeleted) {
      const restore = act(words.restore, name, () => shelf.setDeleted(id, false));
      return row(element('span', {}, name, ' ', when), restore, erase(id, name));
    }
    const opener = button(name, () => visit.go(addressOf('project', { id })), { class: 'opener' });
    opener.ariaCurrent = id === open.id ? 'true' : null;
    opener.append(' ', when);
    const copy = (): void => OpenProject.copyOf(shelf, project).change({ name: words.copyOf(name) });
    return row(
      opener,
      act(words.duplicate, name, copy),
      act(words.delete, name, () => shelf.setDeleted(id, true)),
    );
  };
  const entries = shelf.list();
  const live = entries.filter(({ project }) => !project?.isDeleted);
  const deleted = entries.filter(({ project }) => project?.isDeleted);
  const bin = [element('h3', {}, words.deleted), element('ul', {}, ...deleted.map(rowOf))];
  return [element('ul', {}, ...live.map(rowOf)), hint(words.keptHere), ...(deleted.length > 0 ? bin : [])];
}

function importControls(visit: Visit): Node[] {
  const { words } = visit;
  const refusal = refusalLine();
  const picker = (label: string, attributes: Record<string, string | boolean>): Node[] => {
    const input = element('input', { type: 'file', hidden: true, ...attributes });
    input.addEventListener('change', () => {
      const files = [...(input.files ?? [])];
      input.value = '';
      if (files.length > 0) importFiles(visit, files).catch((error) => refusal.replaceChildren(messageOf(error)));
    });
    return [button(label, () => input.click()), input];
  };
  const pickers = [
    ...picker(words.importFiles, { multiple: true, accept: '.zip,.ts,.json,.png' }),
    ...picker(words.importFolder, { webkitdirectory: true }),
  ];
  return [hint(words.importHint), element('div', { class: 'choices' }, ...pickers), refusal];
}

/** An import is always a new game, so it overwrites nothing. */
async function importFiles({ shelf, go, words }: Visit, chosen: readonly File[]): Promise<void> {
  const given = chosen.map((file) => ({
    path: file.webkitRelativePath || file.name,
    size: file.size,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));
  const imported = await importProject(given, async (png) => spriteModule(await pixelsOf(png)));
  const project = OpenProject.copyOf(shelf, imported);
  project.change();
  const { leftOut } = imported;
  go(addressOf('project', { id: project.id as string }), leftOut.length > 0 ? words.leftOut(leftOut) : undefined);
}
