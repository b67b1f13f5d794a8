// Completion, help on hovering and a call's parameters, from the language service.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import { withCode } from '../../dev/problems.ts';
import { element } from '../../dom.ts';
import { withLanguage } from '../tools/client.ts';
import type { Cursor, Help, Suggestion } from '../tools/language.ts';

/** Gives the game's files, with the one that is edited as this state has it. */
export type CursorAt = (state: EditorState, position: number) => Cursor;

/** CodeMirror's icons for TypeScript's kinds. The rest have the same name in both. */
const ICONS: Readonly<Record<string, string>> = {
  const: 'constant',
  let: 'variable',
  var: 'variable',
  alias: 'variable',
  parameter: 'variable',
  getter: 'property',
  string: 'text',
  module: 'namespace',
};
/** TypeScript's rank of the globals, before which come the game's own names. */
const GLOBAL_RANK = 15;
const WORD = /[\p{L}\p{N}_$]*/u;

/** The tools may not have come. The list of problems says so, and typing goes on without help. */
const nothing = (): undefined => undefined;

export function assistance(cursorAt: CursorAt): Extension {
  return [
    autocompletion({ override: [(context) => complete(context, cursorAt)] }),
    hoverTooltip((view, position) => helpAt(view.state, position, cursorAt)),
    helpAtCursor(cursorAt),
  ];
}

async function complete(context: CompletionContext, cursorAt: CursorAt): Promise<CompletionResult | null> {
  const word = context.matchBefore(WORD) ?? { from: context.pos, text: '' };
  const isWanted = context.explicit || /^\D/.test(word.text) || context.matchBefore(/[^.\d]\.|[(,=] ?['"]/);
  if (!isWanted) return null;
  const cursor = cursorAt(context.state, context.pos);
  const suggestions = await withLanguage((language) => language.suggest(cursor)).catch(nothing);
  const options = suggestions?.map((suggestion) => completionOf(suggestion, cursor));
  return options ? { from: word.from, options, validFor: /^[\p{L}\p{N}_$]*$/u } : null;
}

function completionOf(suggestion: Suggestion, cursor: Cursor): Completion {
  const { name, kind, rank, source } = suggestion;
  const explain = (at: Cursor): Promise<Help | undefined> =>
    withLanguage((language) => language.explain(at, suggestion)).catch(nothing);
  const applyWithImport: Completion['apply'] = async (view, _, from, to) => {
    view.dispatch({ changes: { from, to, insert: name }, selection: { anchor: from + name.length } });
    const { doc } = view.state;
    const files = { ...cursor.files, [cursor.file]: doc.toString() };
    const changes = (await explain({ ...cursor, files, position: from + name.length }))?.edits ?? [];
    // What was typed meanwhile is mostly further down than an import.
    const end = Math.max(0, ...changes.map((change) => change.to));
    if (view.state.sliceDoc(0, end) === doc.sliceString(0, end)) view.dispatch({ changes });
  };
  return {
    label: name,
    type: ICONS[kind] ?? kind,
    detail: source,
    boost: GLOBAL_RANK - Number.parseInt(rank, 10) || 0,
    info: async () => {
      const help = await explain(cursor);
      return help ? helpView(help) : null;
    },
    apply: source ? applyWithImport : undefined,
  };
}

async function helpAt(state: EditorState, position: number, cursorAt: CursorAt): Promise<Tooltip | null> {
  const help = await withLanguage((language) => language.hover(cursorAt(state, position))).catch(nothing);
  const { from = position, to = position } = state.wordAt(position) ?? {};
  return help ? { ...tooltipOf(help, from), end: to } : null;
}

const showHelp = StateEffect.define<Tooltip | null>();
const shownHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, selection, docChanged, changes }) {
    const effect = effects.find((each) => each.is(showHelp));
    if (effect) return effect.value;
    if (docChanged) return tooltip && { ...tooltip, pos: changes.mapPos(tooltip.pos) };
    return selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

/** Shows a call's parameters as it is typed. Ctrl+I shows what hovering would, for those with no mouse. */
function helpAtCursor(cursorAt: CursorAt): Extension {
  const show = async (view: EditorView, find: (state: EditorState) => Promise<Tooltip | null>): Promise<void> => {
    const { doc } = view.state;
    const tooltip = await find(view.state);
    if (view.state.doc === doc) view.dispatch({ effects: showHelp.of(tooltip) });
  };
  const signature = async (state: EditorState): Promise<Tooltip | null> => {
    const { head } = state.selection.main;
    const help = await withLanguage((language) => language.signature(cursorAt(state, head))).catch(nothing);
    return help ? tooltipOf(help, head) : null;
  };
  const hover = (view: EditorView): boolean => {
    void show(view, (state) => helpAt(state, state.selection.main.head, cursorAt));
    return true;
  };
  const hide = (view: EditorView): boolean => {
    if (view.state.field(shownHelp)) view.dispatch({ effects: showHelp.of(null) });
    return false;
  };
  return [
    shownHelp,
    keymap.of([
      { key: 'Mod-i', run: hover },
      { key: 'Escape', run: hide },
    ]),
    EditorView.domEventHandlers({ blur: (_, view) => void setTimeout(hide, 0, view) }),
    EditorView.updateListener.of(({ view, state, docChanged }) => {
      const { head } = state.selection.main;
      const isWanted = state.field(shownHelp) || /[(,]/.test(state.sliceDoc(head - 1, head));
      if (docChanged && view.hasFocus && isWanted) void show(view, signature);
    }),
  ];
}

function tooltipOf(help: Help, pos: number): Tooltip {
  return { pos, above: true, create: () => ({ dom: helpView(help) }) };
}

function helpView({ signature, text, active: [from, to] = [0, 0] }: Help): HTMLElement {
  const marked = element('b', {}, signature.slice(from, to));
  return element(
    'div',
    { class: 'help' },
    element('pre', {}, signature.slice(0, from), marked, signature.slice(to)),
    text !== '' && element('p', {}, ...withCode(text)),
  );
}
