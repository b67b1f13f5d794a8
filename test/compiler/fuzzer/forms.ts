// The grammar of random programs in ordinary TypeScript. In a form:
//
//   <int>        is any expression of that type    <=int>     a place of that type    <.ints>   a variable of that type
//   <int x:thing>  one that may use a new `x`      <block x:int>  some statements     <a|b|c>   one of those texts
//   <body>       the statements of a callback     <leave>    a jump or a `return`      <lt|le|gt|ge>  comparisons
//
// A form is used only if the program has all the types that it names. Nothing here keeps a program from a fault. The
// forms only keep lists and texts short, and fractions far below 2²⁴, past which a board rounds what a host does not.

export interface TypeForms {
  readonly written: string;
  /** The simplest value. */
  readonly plain: string;
  readonly leaves: readonly string[];
  readonly forms: readonly string[];
  /** Besides variables. */
  readonly places?: readonly string[];
  /** Whole numbers that tell of the value in `@`. */
  readonly digests: readonly string[];
}

/** Forms are parted by line breaks and by ` ;; `. In them, `"` is a backtick and `@{` begins a template's part. */
const list = (text: string) =>
  text
    .replaceAll('"', '`')
    .replaceAll('@{', '${')
    .split(/\n| ;; /)
    .map((form) => form.trim());

const listOf = (items: string, item: string) =>
  list(`[<${item}>, <${item}>] ;; [<${item}>] ;; [...<${items}>, <${item}>].slice(-5) ;; <${items}>.slice(<small>)
    <${items}>.slice(<small>, <small>) ;; <${items}>.concat(<${items}>).slice(0, 5) ;; <${items}>.reverse()
    <${items}>.filter((x) => <bool x:${item}>) ;; <${items}>.map((x, i) => <${item} x:${item} i:int>)
    <ints>.map((x) => <${item} x:int>) ;; <${items}>.splice(<small>, <int> & 3) ;; <${items}>.splice(<small>, 1, <${item}>)
    Array.from({ length: <int> & 3 }, (_, i) => <${item} i:int>) ;; new Array(<int> & 3).fill(<${item}>)
    <${items}>.fill(<${item}>, <small>) ;; [...<${items}>]`);

const itemOf = (items: string, item: string) =>
  list(`(<${items}>[<small>] ?? <${item}>) ;; (<${items}>.<pop|shift>() ?? <${item}>) ;; <.${items}>[0]
    (<${items}>.<find|findLast>((x) => <bool x:${item}>) ?? <${item}>) ;; (<${items}>.at(<small>) ?? <${item}>)`);

const changesOf = (items: string, item: string) =>
  list(`{ const x = <${items}>; if (x.length < 6) x.<push|push|unshift>(<${item}>); } ;; <${items}>.<pop|shift>();
    { const x = <${items}>; if (x.length > 1) x.length = <int> & 1; } ;; for (const x of <${items}>) { <block x:${item} loop> }
    <${items}>.forEach((x, i) => { <body x:${item} i:int> }); ;; <${items}>.splice(<small>, 1);
    { const x = <${items}>; if (x.length > 1) [x[0], x[1]] = [x[1], x[0]]; }
    { const [x = <${item}>, ...y] = <${items}>; <block x:${item} y:${items}> }`);

export const TYPES: Readonly<Record<string, TypeForms>> = {
  int: {
    written: 'number',
    plain: '1',
    leaves: list('<0|1|2|3|7|100|255|256|1000|40000|(-1)|(-5)|(-200)>'),
    places: list('<thing>.n ;; <thing>.n ;; <.thing>.n ;; <ints>[0] ;; <.ints>[<int> & 1] ;; <.bytes>[<int> & 3]'),
    digests: ['@'],
    forms: [
      ...list(`(<int> <+|-> <int>) ;; (<int> <+|-> <int>) ;; (<int> * <int> % 1000) ;; (<int> <&|^> <int>) ;; (-<int>)
        (<int> % <int>) ;; Math.<floor|trunc|ceil|round>(<int> / <int>) ;; Math.<min|max>(<int>, <int>) ;; (<int> >> 2)
        Math.<abs|sign>(<int>) ;; Number(<bool>) ;; (<=int><++|-->) ;; (<++|--><=int>) ;; (<=int> <+=|-=|^=> <int>)
        (<int> || <int>) ;; (<int> && <int>) ;; Math.<floor|trunc|ceil|round>(<float>) ;; (<float> | 0) ;; scaled(<float>)
        (<maybe> ?? <int>) ;; (<maybe> || <int>) ;; (<link>?.n ?? <int>) ;; (<link>?.next?.n ?? <int>) ;; <thing>.act(<int>)
        (<link>?.act(<int>) ?? <int>) ;; <thing>.n ;; <thing>.half ;; <ints>.length ;; <things>.length ;; <text>.length
        <ints>.<indexOf|lastIndexOf>(<int>) ;; <things>.indexOf(<thing>) ;; <texts>.indexOf(<text>) ;; <action>(<int>)
        <ints>.reduce((x, y) => <int x:int y:int>, <int>) ;; <things>.findIndex((x) => <bool x:thing>) ;; <action>(<int>)
        Math.<max|min>(<int>, ...<ints>) ;; hash(<text>) ;; <text>.indexOf(<text>) ;; <map>.size ;; <set>.size
        (<map>.get(<int> & 3) ?? <int>) ;; (<grid>[<small>]?.[<small>] ?? <int>) ;; (<actions>[<small>]?.(<int>) ?? 0)
        ((x: number, y = <int x:int>) => <int x:int y:int>)(<int>, <maybe> ?? undefined) ;; (<counts>[<key>] ?? <int>)
        ((x) => (typeof x === 'number' ? <int x:int> : <int>))(<mixed>) ;; (<bytes>[<small>] ?? <int>) ;; <pair>[0]`),
      ...itemOf('ints', 'int'),
    ],
  },
  bool: {
    written: 'boolean',
    plain: 'true',
    leaves: list('(<.int> <lt|gt|===|!==> <0|1|3|50>) ;; ((<.int> & <1|2|4>) === 0) ;; <true|false>'),
    digests: ['Number(@)'],
    forms: list(`(<int> <lt|gt|le|ge|===|!==> <int>) ;; (<.int> <lt|gt|le|ge|===|!==> <int>) ;; (<bool> && <bool>)
      (<bool> || <bool>) ;; (!<bool>) ;; (!<int>) ;; (<float> <lt|gt|le|ge|===> <float>) ;; (<float> <lt|ge> <int>)
      (<maybe> <===|!==|==|!=> <null|undefined>) ;; (<maybe> === <maybe>) ;; (<maybe> === <int>) ;; (!<maybe>) ;; (!<link>)
      (<thing> <===|!==> <thing>) ;; (<link> === <link>) ;; (<thing> instanceof <Base|Derived>§) ;; (<.thing>.n <lt|gt> <int>)
      (<text> <===|!==|gt|le> <text>) ;; (!<text>) ;; <text>.<includes|startsWith|endsWith>(<text>) ;; (<ints> === <ints>)
      <ints>.includes(<int>) ;; <things>.includes(<thing>) ;; <ints>.<some|every>((x) => <bool x:int>) ;; (!<mixed>)
      <map>.<has|delete>(<int> & 3) ;; <set>.<has|delete>(<int> & 7) ;; <table>.<has|delete>(<key>) ;; (<key> in <counts>)
      (<mixed> === <mixed>) ;; (<mixed> === <false|0|'mine'|null>) ;; (<action> === <.action>) ;; Number.isInteger(<float>)`),
  },
  small: {
    written: 'number',
    plain: '0',
    leaves: list('<0|0|1|2|(-1)|5> ;; (<.int> & <1|3>)'),
    digests: ['@'],
    forms: list('(<int> % 4) ;; (<int> & 1)'),
  },
  float: {
    written: 'number',
    plain: '0.5',
    leaves: list('<0.5|0.1|1.5|(-0.25)|3|0|(-7.3)|100.01> ;; (<.int> % 100)'),
    places: list('<thing>.f ;; <floats>[0]'),
    digests: ['scaled(@)'],
    forms: [
      ...list(`(<float> <+|-> <float>) ;; (<float> * <0.9|0.5|(-1.1)|0>) ;; (<float> * <float> % 300) ;; (<int> % 999 / <2|3|10|(-1)>)
        (<float> / (Math.abs(<float>) + 0.75)) ;; (<int> % 500) ;; Math.<min|max>(<float>, <float>) ;; (-<float>)
        Math.<abs|sign|sin|cos|floor|round>(<float>) ;; Math.sqrt(Math.abs(<float>)) ;; (<float> % <float>) ;; <thing>.f
        (<=float> <+=|-=> <float>) ;; (<=float>++) ;; (<float> || <float>) ;; (<gap> ?? <float>)
        Math.max(-99, Math.min(<float> / <float>, 99))`),
      ...itemOf('floats', 'float'),
    ],
  },
  maybe: {
    written: 'number | null | undefined',
    plain: 'undefined',
    leaves: list('<null|undefined|0|255|(-1)> ;; <.int>'),
    places: list('<thing>.tag'),
    digests: ['(@ === null ? -3 : (@ ?? -4))'],
    forms:
      list(`<int> ;; <int> ;; <ints>[<small>] ;; <ints>.<pop|shift>() ;; <link>?.n ;; <thing>.tag ;; <map>.get(<int> & 3)
      (<maybe> ?? <maybe>) ;; (<maybe> && <maybe>) ;; (<=maybe> ??= <int>) ;; (<=maybe> ||= <maybe>) ;; <counts>[<key>]
      <ints>.find((x) => <bool x:int>)`),
  },
  gap: {
    written: 'number | null | undefined',
    plain: 'undefined',
    leaves: list('<null|undefined|0.5|0>'),
    digests: ['(@ === null ? -3 : scaled(@ ?? -4))'],
    forms: list('<float> ;; <float> ;; <floats>[<small>] ;; <link>?.f ;; (<gap> ?? <gap>) ;; (<gap> && <gap>)'),
  },
  mixed: {
    written: "number | boolean | 'mine' | 'flag' | null",
    plain: 'false',
    leaves: list("<false|true|null|0|1|'mine'|'flag'> ;; <.int>"),
    digests: ["(typeof @ === 'number' ? @ : @ === 'mine' ? 7 : @ === null ? 8 : @ === true ? 9 : @ ? 10 : 11)"],
    forms: list(
      '<int> ;; <bool> ;; (<mixed> || <mixed>) ;; (<mixed> && <mixed>) ;; (<mixed> ?? <mixed>) ;; (<bool> && <int>)',
    ),
  },
  text: {
    written: 'string',
    plain: "'a'",
    leaves: list("<''|'a'|'b'|'ab'|'Hi, you'|'1'|' Ёж'>"),
    places: list('<thing>.s ;; <texts>[0]'),
    digests: ['hash(@)', 'hash(@)', '@.length'],
    forms: [
      ...list(`(<text> + <text>).slice(-9) ;; "@{<int>}" ;; "@{<key>}:@{<int>}@{<bool>}" ;; (<key> + <int>) ;; String(<int>)
        <text>.<slice|substring>(<small>, <int> & 7) ;; <text>.<toUpperCase|toLowerCase|trim>() ;; <text>.charAt(<small>)
        (<text>[<small>] ?? <text>) ;; <text>.<padStart|padEnd>(<int> & 7, '.') ;; <key>.repeat(<int> & 3) ;; <thing>.s
        <ints>.join(<key>).slice(0, 12) ;; <texts>.join().slice(0, 12) ;; (<text> || <text>) ;; (typeof <maybe>) ;; <key>
        (typeof <mixed>) ;; (<float>).toFixed(1) ;; <text>.replace(<key>, <key>).slice(0, 9) ;; <pair>[1]`),
      ...itemOf('texts', 'text'),
    ],
  },
  key: {
    written: 'string',
    plain: "'a'",
    leaves: list("<'a'|'b'|'k1'>"),
    digests: ['hash(@)'],
    forms: list(`"k@{<int> & 3}" ;; 'abc'[<int> & 1]`),
  },
  thing: {
    written: 'Thing§',
    plain: 'new Base§(1)',
    leaves: list('new <Base|Derived>§(<.int>) ;; literal§(<.int>)'),
    places: list('<things>[0]'),
    digests: ['@.n', '(@.n + (@.next?.n ?? 5))', '(@.n + (@.tag ?? 3) + scaled(@.f) + hash(@.s) + @.items.length)'],
    forms: [
      ...list(`new <Base|Derived>§(<int>) ;; new Base§(<int>, <link>) ;; literal§(<int>) ;; (<link> ?? <thing>) ;; <.link>!
        (<thing>.next || <thing>) ;; (<table>.get(<key>) ?? <thing>) ;; { ...literal§(<int>), next: <link> } as Thing§
        Object.assign(<thing>, { n: <int> }) ;; <thing>.self()`).map((form) => `(${form})`),
      ...itemOf('things', 'thing'),
    ],
  },
  link: {
    written: 'Thing§ | null | undefined',
    plain: 'null',
    leaves: list('<null|undefined> ;; <.thing>'),
    places: list('<thing>.next ;; <.thing>.next'),
    digests: ['(@ ? @.n : @ === null ? -1 : -2)'],
    forms: list(`<thing> ;; <thing> ;; <thing>.next ;; <link>?.next ;; <things>[<small>] ;; <things>.<pop|shift>()
      <table>.get(<key>) ;; (<link> && <link>) ;; (<=link> ??= <thing>) ;; <things>.find((x) => <bool x:thing>)`),
  },
  ints: {
    written: 'number[]',
    plain: '[1]',
    leaves: list('[<.int>, 2, 300] ;; [<.int>, <.int>] ;; ([] as number[])'),
    places: list('<thing>.items ;; <grid>[0]'),
    digests: ['@.reduce((all, each) => (all * 7 + each) & 0xffff, 1)', '(@[0] ?? 9)', '@.length'],
    forms: [
      ...listOf('ints', 'int'),
      ...itemOf('grid', 'ints'),
      ...list(`<ints>.sort((x, y) => <x - y|y - x|(x & 1) - (y & 1)>) ;; <thing>.items ;; <things>.map((x) => x.n) ;; [...<set>]
        [...<map>.<keys|values>()] ;; <grid>.flat().slice(0, 5) ;; <ints>.flatMap((x) => <ints x:int>).slice(0, 5)
        Object.values(<counts>) ;; Array.from(<bytes>) ;; ((...x: number[]) => x)(<int>, <int>)`),
    ],
  },
  floats: {
    written: 'number[]',
    plain: '[0.5]',
    leaves: list('[<.float>, 2, 0.3] ;; [1, 2]'),
    digests: ['@.reduce((all, each) => (all * 7 + scaled(each)) & 0xffff, 1)'],
    forms: [...listOf('floats', 'float'), '<floats>.sort((x, y) => x - y)'],
  },
  texts: {
    written: 'string[]',
    plain: "['a']",
    leaves: list("['a', <.text>] ;; ['b']"),
    digests: ['hash(@.join())'],
    forms: [
      ...listOf('texts', 'text'),
      ...list(
        "<text>.split(<','|''|'a'>).slice(0, 4) ;; <texts>.sort() ;; Object.keys(<counts>) ;; [...<table>.keys()]",
      ),
    ],
  },
  things: {
    written: 'Thing§[]',
    plain: '[new Base§(1)]',
    leaves: list('[<.thing>, <.thing>] ;; [new Base§(1), new Base§(<.int>)] ;; ([] as Thing§[])'),
    digests: ['@.reduce((all, each) => (all * 7 + each.n) & 0xffff, 1)'],
    forms: [...listOf('things', 'thing'), ...list('<things>.sort((x, y) => x.n - y.n) ;; [...<table>.values()]')],
  },
  grid: {
    written: 'number[][]',
    plain: '[[1]]',
    leaves: list('[[1, 2], [<.int>, 4]] ;; [<.ints>, [5]]'),
    digests: ['@.reduce((all, row) => (all * 7 + row.length + (row[0] ?? 0)) & 0xffff, 1)'],
    forms: listOf('grid', 'ints'),
  },
  bytes: {
    written: 'Int16Array',
    plain: 'new Int16Array(4)',
    leaves: list('new Int16Array(4) ;; Int16Array.of(1, 2, 300, -4)'),
    digests: ['(@[0] + @[1] * 3 + @[3] * 5)'],
    forms: list(
      '<bytes>.slice() ;; <bytes>.fill(<int> & 255) ;; <bytes>.map((x) => <int x:int> & 255) ;; <bytes>.reverse()',
    ),
  },
  pair: {
    written: '[number, string]',
    plain: "[1, 'a']",
    leaves: list("([<.int>, 'b'] as [number, string])"),
    digests: ['(@[0] + hash(@[1]))'],
    forms: list('([<int>, <text>] as [number, string])'),
  },
  action: {
    written: '(n: number) => number',
    plain: 'Math.abs',
    leaves: list('((x: number) => x + <.int>) ;; Math.abs'),
    digests: ['@(2)'],
    forms: [
      ...list(`((x: number) => <int x:int>) ;; ((x: number) => <int x:int>) ;; ((x: number) => { <body x:int> return <int x:int>; })
        ((y: number) => (x: number) => (y = (y + <int x:int y:int>) % 1000))(<int>)`),
      ...itemOf('actions', 'action'),
    ],
  },
  actions: {
    written: '((n: number) => number)[]',
    plain: '[Math.abs]',
    leaves: list('[<.action>]'),
    digests: ['@.reduce((all, each) => (all * 7 + each(1)) & 0xffff, 1)'],
    forms: listOf('actions', 'action'),
  },
  map: {
    written: 'Map<number, number>',
    plain: 'new Map([[1, 1]])',
    leaves: list('new Map<number, number>() ;; new Map([[1, <.int>], [2, 5]])'),
    digests: ['[...@].reduce((all, [key, each]) => (all * 7 + key + each) & 0xffff, 1)', '(@.get(1) ?? @.size)'],
    forms: list('<map>.set(<int> & 3, <int>) ;; <map>.set(<int> & 3, <int>) ;; new Map(<map>)'),
  },
  set: {
    written: 'Set<number>',
    plain: 'new Set([1])',
    leaves: list('new Set<number>() ;; new Set([1, 2, <.int>])'),
    digests: ['[...@].reduce((all, each) => (all * 7 + each) & 0xffff, 1)'],
    forms: list('<set>.add(<int> & 7) ;; <set>.add(<int> & 7) ;; new Set(<ints>)'),
  },
  table: {
    written: 'Map<string, Thing§>',
    plain: 'new Map<string, Thing§>()',
    leaves: list("new Map<string, Thing§>() ;; new Map<string, Thing§>([['a', <.thing>]])"),
    digests: ['[...@.values()].reduce((all, each) => (all * 7 + each.n) & 0xffff, 1)'],
    forms: list('<table>.set(<key>, <thing>)'),
  },
  counts: {
    written: 'Record<string, number>',
    plain: '({} as Record<string, number>)',
    leaves: list('({} as Record<string, number>) ;; ({ a: <.int>, b: 2 } as Record<string, number>)'),
    digests: ['(@.a ?? 9)', 'Object.values(@).reduce((all, each) => (all * 7 + each) & 0xffff, 1)'],
    forms: list('({ ...<counts> }) ;; ({ ...<counts>, [<key>]: <int> })'),
  },
};

/** Every program has these. */
export const BASIC_TYPES = ['int', 'bool', 'small', 'key'];

/** A program has some of these sets of types. With few, the analysis knows more, and so has more to get wrong. */
export const THEMES = list(`float ;; float gap floats ;; maybe ;; maybe ints ;; mixed ;; text ;; text texts ;; text pair
  thing ;; thing link ;; thing link ;; thing link things ;; thing things ;; thing link table ;; ints ;; ints ;; ints grid
  bytes ;; action ;; action ;; action actions ;; map ;; set ints ;; counts`).map((theme) => theme.split(' '));

export const STATEMENTS = [
  ...list(`if (<bool>) { <block> } ;; if (<bool>) { <block> } else { <block> } ;; if (<bool>) <leave>
    for (let i = 0; i < (<.int> & 3) && i < 3; i++) { <block i:int loop> } ;; for (let i = 3; i > 0; i--) { <block i:int loop> }
    { let i = 0; do { <block loop> } while (++i < 3 && <bool>); } ;; <=int> <+=|-=|&=> <int>; ;; <=int><++|-->;
    switch (<int> & 3) { case 0: { <block> } case 1: { <block> break; } default: { <block> } } ;; <=float> *= 0.9;
    switch (<text>) { case 'a': { <block> break; } case '': case 'ab': { <block> } } ;; [<=int>, <=int>] = [<int>, <int>];
    { const x = <maybe>; if (x <!=|!== undefined && x !==> null) { <block x:int> } } ;; <thing>.half = <int>;
    { const x = <link>; if (x) { <block x:thing> } } ;; { const x = <thing>; if (x.n <lt|gt> <int>) { <block x:thing> r ^= x.n; } }
    { const x = <thing>; if (x.next) { <block x:thing> r ^= x.next?.n ?? 77; } } ;; { const { n: x, next: y } = <thing>; <block x:int y:link> }
    { const x = <thing>; x.n = <0|5|300>; <block x:thing> r ^= x.n; } ;; <thing>.act(<int>); ;; <action>(<int>);
    for (let x: Thing§ | null | undefined = <link>, i = 0; x && i < 3; x = x.next, i++) { <block x:thing loop> }
    <map>.set(<int> & 3, <int>); ;; for (const [x, y] of <map>) { <block x:int y:int loop> } ;; <set>.add(<int> & 7);
    <set>.forEach((x) => { <body x:int> }); ;; <table>.set(<key>, <thing>); ;; <map>.clear(); ;; <counts>[<key>] = <int>;
    delete <counts>[<key>]; ;; for (const x of <text>) { <block x:text loop> } ;; { const [x, y] = <pair>; <block x:int y:text> }`),
  ...[
    ['ints', 'int'],
    ['floats', 'float'],
    ['texts', 'text'],
    ['things', 'thing'],
    ['grid', 'ints'],
    ['actions', 'action'],
  ].flatMap(([items, item]) => changesOf(items, item)),
];

/** The three makers of a `thing`. */
export const THINGS =
  list(`interface Thing§ { n: number; f: number; s: string; tag?: number | null; next: Thing§ | null | undefined; items: number[]; half: number; act(by: number): number; self(): Thing§ }
  class Base§ implements Thing§ { f = 0.5; s = 'a'; items = [1, 2]; tag?: number | null; constructor(public n: number, public next: Thing§ | null | undefined = null) {}
  get half() { return this.n >> 1; } set half(to: number) { this.n = (to & 255) * 2; } self(): Thing§ { return this; } act(x: number): number { <method> } }
  class Derived§ extends Base§ { #own = 3; override self(): Thing§ { return this.next ?? this; } override act(x: number): number { this.#own ^= super.act(x & 7); return this.#own; } }
  function literal§(n: number): Thing§ { return { n, f: 2, s: '', next: undefined, items: [n], half: 0, self() { return this; }, act(x: number): number { <method> } }; }`).join(
    ' ',
  );
