// The three ways out for a game: a link, a web page and a project's folder.
import { TEMPLATE } from 'studio:page';
import { UserError } from '../../../runtime/errors.ts';
import { button, download, element, hint, messageOf, setText } from '../../dom.ts';
import { linkTo } from '../../route.ts';
import { fetchAsset } from '../assets.ts';
import type { Desk } from '../desk.ts';
import { encodeGame } from '../project/link.ts';
import type { Project } from '../project/project.ts';
import { webPage } from '../project/web-page.ts';
import { zipProject } from '../project/zip.ts';
import { withLanguage } from '../tools/client.ts';
import type { StudioWords } from '../words.ts';
import { openDialog, refusalLine } from './dialog.ts';
import { downloadName } from './download-name.ts';

export function shareButton(desk: Desk): HTMLElement {
  return button(desk.visit.words.share, () => openShareDialog(desk), { 'aria-haspopup': 'dialog' });
}

export function exportProject(project: Project): void {
  download(`${downloadName(project.name)}.zip`, zipProject(project, TEMPLATE), 'application/zip');
}

function openShareDialog({ visit, project }: Desk): void {
  const { words } = visit;
  const refusal = refusalLine();
  const savePage = button(words.downloadPage, async () => {
    savePage.ariaBusy = 'true';
    refusal.replaceChildren();
    await exportPage(project.state, words).catch((error) => refusal.replaceChildren(messageOf(error)));
    savePage.ariaBusy = null;
  });
  const part = (heading: string, text: string, ...children: Node[]): HTMLElement =>
    element('section', {}, element('h3', {}, heading), hint(text), ...children);
  openDialog(
    visit,
    words.share,
    part(words.link, words.linkHint, ...linkControls(project.state, words)),
    part(words.page, words.pageHint, savePage, refusal),
    part(
      words.folder,
      words.folderHint,
      button(words.exportProject, () => exportProject(project.state)),
    ),
  );
}

function linkControls(project: Project, words: StudioWords): Node[] {
  const field = element('input', { type: 'text', readonly: true, 'aria-label': words.link });
  const said = element('p', { class: 'hint', role: 'status' });
  const copy = async (): Promise<void> => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      setText(said, words.copied);
    } catch {
      setText(said, words.copyByHand);
    }
  };
  const line = element(
    'div',
    { class: 'row' },
    element('div', {}, field),
    button(words.copyLink, copy, { class: 'primary' }),
  );
  encodeGame(project).then(
    (game) => {
      field.value = new URL(linkTo('play', { game }), location.href).href;
    },
    (error) => line.replaceChildren(element('p', { class: 'refusal', role: 'alert' }, messageOf(error))),
  );
  return [line, said];
}

async function exportPage({ name, files }: Project, words: StudioWords): Promise<void> {
  const { build } = await withLanguage((language) => language.build(files, false));
  if (!build) throw new UserError(words.mendFirst);
  const player = JSON.parse(await (await fetchAsset('standalone')).text());
  download(`${downloadName(name)}.html`, webPage(name, build, player), 'text/html');
}
