// Where a new level can come from: nothing, the built-in ones, or the generator.
import { BUILT_IN_LEVELS } from '../../games/maze/built-in.ts';
import { generateLevels } from '../../games/maze/design/generator.ts';
import { DIFFICULTIES, type Difficulty, STYLES, type Style } from '../../games/maze/design/styles.ts';
import { randomSeed } from '../../runtime/session.ts';
import { bareSelect, button, card, element } from '../dom.ts';
import type { Editor } from './editor.ts';

export function addCard(editor: Editor): HTMLElement {
  const { work, words, attempt, add } = editor;
  const layouts = Object.fromEntries(BUILT_IN_LEVELS.map(({ name }, index) => [index, name]));
  const layout = bareSelect(words.builtInLevel, { ...layouts, all: words.allFive }, '0');
  const named = (names: readonly (Style | Difficulty)[]) =>
    Object.fromEntries(names.map((name) => [name, words[name]]));
  const style = bareSelect(words.style, named(STYLES), 'corridors');
  const difficulty = bareSelect(words.difficulty, named(DIFFICULTIES), 'medium');
  const addBuiltIn = (): void =>
    add(layout.value === 'all' ? BUILT_IN_LEVELS : [BUILT_IN_LEVELS[Number(layout.value)]]);
  const addGenerated = (): void => {
    const recipe = { style: style.value as Style, difficulty: difficulty.value as Difficulty };
    const [level] = generateLevels({ seed: randomSeed(), ...recipe });
    add([{ ...level, name: `${words[recipe.style]}, ${words[recipe.difficulty].toLowerCase()}` }]);
  };
  const row = (label: string, action: () => void, ...choices: HTMLElement[]): HTMLElement =>
    element(
      'div',
      { class: 'buttons' },
      ...choices,
      button(label, () => attempt(action)),
    );
  return card(
    words.add,
    row(words.addBlank, () => {
      work.addBlank();
      editor.showBoard();
    }),
    row(words.addBuiltIn, addBuiltIn, layout),
    row(words.generate, addGenerated, style, difficulty),
  );
}
