// Writes the module that the compiler starts from: it makes the games and the firmware loop, and exports `boot` and `step`.
// Whatever comes from a user (paths, options, levels) enters it only through `literal`.

import { HOST } from '#host';
import { join } from '#path';
import { slotId } from '../drivers/save-slots.ts';
import { saveLength } from '../kit/save.ts';
import { saveName } from '../runtime/save-data.ts';
import type { FirmwarePlan } from './plan.ts';

/** The entry is never written to disk. */
const ENTRY_PATH = join(HOST.packageRoot, 'src', 'boards', 'firmware-entry.ts');
const FITTED_PATH = join(HOST.packageRoot, 'src', 'boards', 'avr', 'fitted.ts');

export interface Entry {
  readonly entry: string;
  readonly files: Record<string, string>;
}

const literal = (value: unknown): string => JSON.stringify(value);
const importFrom = (names: string, path: string): string =>
  `import ${names} from ${literal(join(HOST.packageRoot, path))};`;

/** The argument for `compile`. */
export function firmwareEntry(plan: FirmwarePlan): Entry {
  const parts = [
    imports(plan),
    games(plan),
    gamesClass(plan),
    firmware(plan),
    ...(plan.hardwareModule ? [main(plan.hardwareModule, plan)] : []),
  ];
  return { entry: ENTRY_PATH, files: { [ENTRY_PATH]: `${parts.join('\n\n')}\n`, ...fitted(plan) } };
}

/** Stands in for the file from which a board's TypeScript takes its pins. */
function fitted({ wiring, oled }: FirmwarePlan): Entry['files'] {
  if (!wiring) return {};
  const text = `${importFrom('type { DisplayChip }', 'src/drivers/oled.ts')}
${importFrom('type { Wiring }', 'src/emulator/wiring.ts')}
export const WIRING: Wiring = ${literal(wiring)};
export const DISPLAY_CHIP: DisplayChip = ${literal(oled.chip)};
`;
  return { [FITTED_PATH]: text };
}

/** The imports, and the lines that make `display`. */
function display({ displayModule, wiring, oled }: FirmwarePlan): string {
  if (displayModule) return importFrom(`{ ${displayModule.name} as display }`, displayModule.path);
  if (wiring?.bus !== 'spi')
    return `${importFrom('{ Oled }', 'src/drivers/oled.ts')}\nconst display = new Oled(hardware, ${literal(oled)});`;
  return `${importFrom('{ SpiOled }', 'src/drivers/spi-oled.ts')}
${importFrom('{ PanelPort }', 'src/boards/avr/panel-port.ts')}
const display = new SpiOled(new PanelPort(), ${literal(oled)});`;
}

function imports({ files }: FirmwarePlan): string {
  return [
    importFrom('{ Firmware }', 'src/drivers/firmware.ts'),
    importFrom('type { Games }', 'src/drivers/shelf.ts'),
    importFrom('type { Hardware }', 'src/drivers/hardware.ts'),
    importFrom('{ nativeObject, overlay, restore, SPARE }', 'src/drivers/native.ts'),
    ...(files.length > 1 ? [importFrom('{ launcher }', 'src/games/launcher/game.ts')] : []),
    importFrom('type { Context }', 'src/kit/context.ts'),
    importFrom('type { Game, PixelGameDefinition }', 'src/kit/game.ts'),
    importFrom('type { Input }', 'src/kit/input.ts'),
    importFrom('type { u8 }', 'src/kit/numbers.ts'),
    importFrom('type { Screen }', 'src/kit/screen.ts'),
    importFrom('{ createContext, createGame, resolveSetup }', 'src/runtime/session.ts'),
    ...files.map((file, index) => `import definition${index} from ${literal(file)};`),
  ].join('\n');
}

function games(plan: FirmwarePlan): string {
  const { games: shelf, seed, language, rows } = plan.setup;
  const chosen = shelf.slice(shelf.length - plan.files.length);
  const definitions = chosen.map(({ definition }, index) => {
    const pack = definition.kind === 'pixels' ? definition.levels?.text : undefined;
    return pack ? `definition${index}.levels!.load(${literal(pack)})` : `definition${index}`;
  });
  const setups = chosen.map(
    ({ options }, index) => `{ definition: definitions[${index}], options: ${literal(options)} }`,
  );
  if (shelf.length > chosen.length) setups.unshift('{ definition: launcher(definitions) }');
  const names = gameNames(plan);
  return [
    `const definitions: PixelGameDefinition[] = [${definitions.join(', ')}];`,
    `const setup = resolveSetup({ games: [${setups.join(', ')}], ...(${literal({ seed, language, rows })} as const) });`,
    ...names.map((name, place) => `const ${name} = createGame(setup, ${place}) as Game;`),
    `overlay(${names.join(', ')});`,
  ].join('\n');
}

/** The games' names in the C and in reports of memory, such as `game_test_card`. */
function gameNames({ setup }: FirmwarePlan): string[] {
  const names = setup.games.map(({ definition }) => `game_${definition.id.replace(/[^a-z0-9]/g, '_')}`);
  return names.map((name, place) => (names.indexOf(name) < place ? `${name}__${place}` : name));
}

function gamesClass(plan: FirmwarePlan): string {
  const names = gameNames(plan);
  const method = (signature: string, call: (game: string) => string): string => {
    const cases = names.map((name, place) => `      case ${place}:\n        ${call(name)};\n        break;`);
    const body = names.length === 1 ? `    ${call(names[0])};` : `    switch (place) {\n${cases.join('\n')}\n    }`;
    return `  ${signature}: void {\n${body}\n  }`;
  };
  const methods = [
    method('restore(place: u8)', (game) => `restore(${game})`),
    method('start(place: u8, context: Context)', (game) => `${game}.start?.(context)`),
    method('update(place: u8, input: Input, context: Context)', (game) => `${game}.update(input, context)`),
    method('draw(place: u8, screen: Screen)', (game) => `${game}.draw(screen)`),
  ];
  return `class BuiltInGames implements Games {\n${methods.join('\n\n')}\n}`;
}

function firmware(plan: FirmwarePlan): string {
  const { setup, mounting, hasSensor, fitting } = plan;
  const slots = setup.games.map(({ definition }) => ({
    id: slotId(saveName(definition)),
    count: saveLength(definition.save ?? {}),
  }));
  const { language, rows } = setup;
  const settings = { language, rows, hasSensor, mounting, slots, bankWords: fitting?.bankWords };
  return `const hardware = nativeObject<Hardware>('hardware');
${display(plan)}
const firmware = new Firmware(hardware, display, new BuiltInGames(), createContext(setup), SPARE, ${literal(settings)});

export function boot(): void {
  firmware.boot();
}

export function step(): boolean {
  return firmware.step();
}`;
}

/** The firmware still reaches such a board through natives, so the simulator can stand in for it. */
function main(hardwareModule: string, { fitting, wiring }: FirmwarePlan): string {
  const modules = [hardwareModule, ...((wiring && fitting?.moreHardware?.(wiring)) ?? [])];
  return `${importFrom('{ setUpBoard }', hardwareModule)}
${modules.map((path) => `export * from ${literal(join(HOST.packageRoot, path))};`).join('\n')}

export function main(): void {
  setUpBoard();
  boot();
  for (;;) step();
}`;
}
