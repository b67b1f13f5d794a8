// TypeScript says what is wrong with a line. This adds what to write instead.
import ts from 'typescript';
import { type Diagnostic, diagnosticIn, type Message } from './diagnostics.ts';
import { MESSAGES } from './messages.ts';

/** Where an error is. `node` is the innermost one that covers it. */
interface Site {
  readonly node: ts.Node;
  readonly checker: ts.TypeChecker;
  /** The kit's index module. */
  readonly kit: ts.SourceFile | undefined;
}

/** Gives a fix, a whole message, or nothing when it has no advice for this site. */
type Adviser = (site: Site) => string | Message | undefined;

/** "Cannot find name" and "cannot find module" for what Node or a browser supplies, whose types take seconds to load. */
const MISSING_PLATFORM_TYPES = new Set([2580, 2584, 2591]);
const TIMERS = /^((set|clear)(Timeout|Interval|Immediate)|(request|cancel)AnimationFrame|performance|delay|millis)$/;
const PAGE = /^(window|document|navigator|alert|prompt|confirm|addEventListener|localStorage|Audio|Image|fetch)$/;
/** The parameters of `start`, `update` and `draw`. */
const PARAMETER_TYPES = new Map(Object.entries({ input: 'Input', context: 'Context', screen: 'Screen' }));
/** What students bring from MakeCode Arcade, and what does its job here. */
const MAKECODE = new Map(
  Object.entries({
    img: 'make a picture with `sprite`, from rows of `#` and `.`',
    sprites: 'keep its place in fields of your class, and call `screen.sprite(PICTURE, x, y)` in `draw`',
    controller: "ask `input.held('left')` or `input.pressed('a')` in `update`",
    randint: 'call `context.random.between(low, high)` in `update`',
    music: 'call `context.sound.play(TUNE)` in `update`',
    info: "keep the number in a field, and call `screen.label('Score ', this.score, 0, 0)` in `draw`",
    tiles: 'make a map with `level`, and play in it with `new World(LEVEL)`',
    game: 'write the rules in `update`, and end with `context.win()` or `context.lose()`',
    forever: 'write it in `update`, which runs 60 times a second',
    pause: 'count ticks in a field, since `update` never waits',
  }),
);
/** Cyrillic letters that look Latin, and those Latin ones. */
const LOOK_ALIKES = ['аеорсухАВЕКМНОРСТХ', 'aeopcyxABEKMHOPCTX'];
const TYPE_MISMATCHES = [2322, 2345, 2739, 2740, 2741];
const UNKNOWN_NAMES = [2304, 2339, 2551, 2552];
const MOST_LISTED = 20;
const SAVE_AS_JSON = 'In Tiled, save the map as JSON with the ending .tmj, and import that.';

const ADVISERS: [codes: number[], Adviser][] = [
  [[1002, 1160], () => 'Close the quotes. Art of several lines goes between backticks.'],
  [[1003, 1005, 1109, 1128, 1434], () => 'Look here and in the lines above for a missing or extra bracket or comma.'],
  [[1068], () => 'Inside a class, write `x = 0;` and `move() { … }`, with no `let`, `const` or `function`.'],
  [[1127], () => 'Delete it and type it again. Code takes plain quotes and hyphens, which a word processor changes.'],
  [[2304, 2552, 2584], unknownName],
  [
    [2305, 2614, 2724],
    () => 'Check the spelling, and that the file has `export` before it. docs/kit.md lists the kit.',
  ],
  [
    [2307],
    ({ node }) =>
      /\.tmx.$/i.test(node.getText()) ? SAVE_AS_JSON : 'Check the path or, for a package, run `npm install`.',
  ],
  [[2322, 2345, 2367, 2678], wrongValue],
  [[2339], unknownMember],
  [[2349], ({ node, checker }) => membersOf(checker.getTypeAtLocation(node))],
  [[2353], ({ node, checker }) => membersOf(checker.getContextualType(node.parent.parent as ts.Expression))],
  [[2532, 18047, 18048], () => 'Test it first: `const item = …; if (item) { … }`.'],
  [[2540, 2588], () => 'What changes must be a field of your class without `readonly`, or a `let` inside a method.'],
  [[2554, 2555], wrongArgumentCount],
  [[2564], ({ node }) => `Give it a first value where it is declared: \`${node.getText()} = …\`.`],
  [[2739, 2740, 2741], () => 'Add what is missing.'],
  [[7006], untypedParameter],
  [[7008, 7034], () => 'Give it a first value, from which it gets its type.'],
];

export function explainTypeError(
  { file, code, start = 0, length = 1, messageText }: ts.Diagnostic,
  checker: ts.TypeChecker,
  kit: ts.SourceFile | undefined,
): Diagnostic[] {
  if (!file) return [];
  const node = nodeAt(file, start, start + length);
  if (MISSING_PLATFORM_TYPES.has(code) && !PAGE.test(node.getText())) return [];
  const [problem, ...details] = ts.flattenDiagnosticMessageText(messageText, '\n').split(/\n\s*/);
  if (isGameItself(node) && TYPE_MISMATCHES.includes(code)) {
    // The last detail is the one in the author's terms.
    const cause = [problem, ...details].findLast((line) => /Property '|parameters '/i.test(line)) ?? problem;
    return [diagnosticIn(file, start, length, MESSAGES.notAGame(cause.replace(/ in type .* but required .*/, '.')))];
  }
  const misspelt = UNKNOWN_NAMES.includes(code) ? wrongLayout(node, checker) : undefined;
  const advice = misspelt ?? ADVISERS.find(([codes]) => codes.includes(code))?.[1]({ node, checker, kit });
  if (typeof advice === 'object') return [diagnosticIn(file, start, length, advice)];
  const fix = [...details, ...(advice && !problem.includes('Did you mean') ? [advice] : [])].join(' ');
  return [diagnosticIn(file, start, length, { problem, fix })];
}

function nodeAt(node: ts.Node, start: number, end: number): ts.Node {
  const inner = ts.forEachChild(node, (child) => (child.getStart() <= start && end <= child.end ? child : undefined));
  return inner ? nodeAt(inner, start, end) : node;
}

/** Whether the node is the argument of `defineGame`, its `create`, or what that returns. */
function isGameItself(node: ts.Node): boolean {
  const property = ts.isArrowFunction(node.parent ?? node) ? node.parent.parent : node.parent;
  const isCreate = property && ts.isPropertyAssignment(property) && property.name.getText() === 'create';
  const call = (isCreate ? property.parent : node).parent;
  return call !== undefined && ts.isCallExpression(call) && call.expression.getText() === 'defineGame';
}

function unknownName({ node, checker, kit }: Site): string | Message {
  const name = node.getText();
  const problem = `Cannot find name '${name}'.`;
  if (TIMERS.test(name)) return MESSAGES.clock();
  if (PAGE.test(name)) return MESSAGES.page(name);
  const instead = MAKECODE.get(name);
  if (instead && isCalled(node)) return { problem, fix: `If this is MakeCode's \`${name}\`: here you ${instead}.` };
  const type = PARAMETER_TYPES.get(name);
  if (type) {
    const methods = name === 'screen' ? '`draw(screen: Screen)`' : '`update(input: Input, context: Context)`';
    return { problem, fix: `It is a parameter of ${methods}. Declare it there, and pass it to what needs it.` };
  }
  const module = kit && checker.getSymbolAtLocation(kit);
  const exported = module && checker.tryGetMemberInModuleExports(name, module);
  if (!exported) return 'Check the spelling, or declare or import it.';
  const isValue = checker.getAliasedSymbol(exported).declarations?.some((each) => !isTypeOnly(each));
  const isExportedAsType = exported.declarations?.some(ts.isTypeOnlyExportDeclaration);
  const imported = isValue && !isExportedAsType ? name : `type ${name}`;
  return { problem, fix: `Import it: \`import { ${imported} } from 'oledcade';\`.` };
}

/** As a function, as a template's tag or through a method. */
function isCalled(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent)) return isCalled(parent);
  return ts.isTaggedTemplateExpression(parent) || (ts.isCallExpression(parent) && parent.expression === node);
}

/** For a name that would be known if it had been typed in the other keyboard layout. */
function wrongLayout(node: ts.Node, checker: ts.TypeChecker): Message | undefined {
  if (!ts.isIdentifier(node)) return undefined;
  const [cyrillic, latin] = LOOK_ALIKES;
  const meant = [...node.text].map((letter) => latin[cyrillic.indexOf(letter)] ?? letter).join('');
  if (meant === node.text) return undefined;
  const { parent } = node;
  const isKnown =
    ts.isPropertyAccessExpression(parent) && parent.name === node
      ? checker.getTypeAtLocation(parent.expression).getProperty(meant)
      : checker.resolveName(meant, node, ts.SymbolFlags.Value, false);
  const problem = `'${node.text}' has a Cyrillic letter that looks like a Latin one.`;
  return isKnown && { problem, fix: `Type \`${meant}\` again in the English layout.` };
}

function isTypeOnly(declaration: ts.Declaration): boolean {
  return ts.isTypeAliasDeclaration(declaration) || ts.isInterfaceDeclaration(declaration);
}

function unknownMember({ node, checker }: Site): string | undefined {
  if (!ts.isPropertyAccessExpression(node.parent)) return undefined;
  const owner = node.parent.expression;
  if (owner.kind === ts.SyntaxKind.ThisKeyword) {
    return `Declare it in the class, with a first value: \`${node.getText()} = 0;\`.`;
  }
  return membersOf(checker.getTypeAtLocation(owner));
}

function membersOf(type: ts.Type | undefined): string | undefined {
  const names = (type?.getProperties() ?? []).filter(isPublic).map(({ name }) => `\`${name}\``);
  return listing('It has', names);
}

function isPublic({ valueDeclaration }: ts.Symbol): boolean {
  if (!valueDeclaration) return true;
  const flags = ts.getCombinedModifierFlags(valueDeclaration);
  return !(flags & ts.ModifierFlags.NonPublicAccessibilityModifier) && !ts.isInternalDeclaration(valueDeclaration);
}

function wrongValue({ node, checker }: Site): string | undefined {
  const { parent } = node;
  const value = ts.isPropertyAssignment(parent) && parent.name === node ? parent.initializer : node;
  const isTarget = ts.isBinaryExpression(parent) && parent.left === node;
  const wanted = isTarget ? checker.getTypeAtLocation(node) : checker.getContextualType(value as ts.Expression);
  const choices = wanted?.isUnion() ? wanted.types.filter((each) => each.isStringLiteral()) : [];
  if (choices.length > 0)
    return listing(
      'Use one of',
      choices.map(({ value }) => `'${value}'`),
    );
  if (wanted && wanted.flags & ts.TypeFlags.Never) {
    return 'An array that begins as `[]` has no type. Give it all its items at the start: its length is fixed on a board.';
  }
  if (isTarget) return 'Store a value of its type, or declare it with another type.';
  if (!ts.isCallExpression(parent)) return undefined;
  const isText = parent.expression.getText() === 'screen.text' && parent.arguments[0] === node;
  return isText ? 'Draw a number with `screen.number(value, x, y)`.' : howToCall(parent, checker);
}

function wrongArgumentCount({ node, checker }: Site): string | undefined {
  const call = ts.findAncestor(node, ts.isCallLikeExpression);
  const isPlain = call && (ts.isCallExpression(call) || ts.isNewExpression(call));
  return isPlain ? howToCall(call, checker) : undefined;
}

/** As the manual writes it: `screen.pixel(x, y, ink?)`. */
function howToCall(call: ts.CallExpression | ts.NewExpression, checker: ts.TypeChecker): string | undefined {
  const declaration = checker.getResolvedSignature(call)?.declaration;
  if (!declaration || ts.isJSDocSignature(declaration)) return undefined;
  const names = declaration.parameters.map(
    (each) =>
      `${each.dotDotDotToken ? '...' : ''}${each.name.getText()}${checker.isOptionalParameter(each) ? '?' : ''}`,
  );
  return `The call is \`${call.expression.getText()}(${names.join(', ')})\`.`;
}

function untypedParameter({ node }: Site): string {
  const name = node.getText();
  const type = PARAMETER_TYPES.get(name);
  return type
    ? `Write \`${name}: ${type}\`, with \`import { type ${type} } from 'oledcade';\`.`
    : `Write its type after it, such as \`${name}: number\`.`;
}

function listing(opening: string, items: readonly string[]): string | undefined {
  return items.length === 0 || items.length > MOST_LISTED ? undefined : `${opening} ${items.join(', ')}.`;
}
