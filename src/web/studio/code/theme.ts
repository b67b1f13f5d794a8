// The editor in the arcade's colours.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.self], color: 'var(--accent)' },
  { tag: [tags.string, tags.special(tags.string), tags.regexp], color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warm)' },
  { tag: [tags.typeName, tags.className], color: '#c9b0ff' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: '#ffc9a3' },
  { tag: tags.comment, color: 'var(--quiet)', fontStyle: 'italic' },
]);

const LOOK = EditorView.theme(
  {
    '&': { height: '100%', fontSize: 'var(--code-size)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.5', scrollbarWidth: 'thin' },
    '.cm-gutters': { background: 'var(--card)', color: '#8592a3', border: 'none' },
    '.cm-activeLine, .cm-activeLineGutter': { background: '#ffffff0a' },
    '&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': { background: '#1c93c955' },
    '.cm-cursor': { borderLeft: '2px solid var(--warm)' },
    '.cm-tooltip': { border: '1px solid var(--line)', borderRadius: '8px', background: '#252c38' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', borderRadius: '7px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: '#17648a' },
    '.cm-diagnostic': { maxWidth: 'min(520px, 90vw)', whiteSpace: 'pre-wrap' },
    '.cm-panels': { background: '#252c38' },
    '.cm-panels :is(button, input)': { minHeight: '0' },
  },
  { dark: true },
);

export const THEME = [LOOK, syntaxHighlighting(COLOURS)];
