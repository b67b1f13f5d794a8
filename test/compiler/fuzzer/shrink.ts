// Cuts a program down, part by part, for as long as it still shows what it showed.
import type { Sample } from './sample.ts';

interface Part {
  readonly start: number;
  readonly end: number;
  readonly plain: string;
}

/** Says of each sample whether it shows the fault. It gets several at once, as a compile has a fixed cost. */
export type Judge = (samples: readonly Sample[]) => boolean[];

const AT_ONCE = 8;

/** Outer parts come first. */
function partsOf(text: string): Part[] {
  const open: Omit<Part, 'end'>[] = [];
  const parts: Part[] = [];
  for (const { 0: mark, 1: plain, index } of text.matchAll(/«([^¦]*)¦|»/g)) {
    if (mark === '»') parts.push({ ...open.pop(), end: index + 1 });
    else open.push({ start: index, plain });
  }
  return parts.sort((a, b) => a.start - b.start);
}

/** Each part may become its plain text, or a part of the same kind inside it. The largest cuts come first. */
function cutsOf(text: string): (Part & { readonly key: string })[] {
  const parts = partsOf(text);
  const cuts = parts.flatMap((outer) => {
    const inner = parts.filter(
      ({ start, end, plain }) => start > outer.start && end < outer.end && plain === outer.plain,
    );
    const texts = [outer.plain, ...inner.slice(0, 3).map(({ start, end }) => text.slice(start, end))];
    return texts.map((plain) => ({ ...outer, plain, key: `${text.slice(outer.start, outer.end)} ${plain}` }));
  });
  const saving = ({ start, end, plain }: Part) => end - start - plain.length;
  return cuts.sort((a, b) => saving(b) - saving(a));
}

/** Of cuts that overlap, it makes the first. */
function cut(sample: Sample, cuts: readonly Part[]): Sample {
  const apart: Part[] = [];
  for (const each of cuts)
    if (apart.every(({ start, end }) => each.end <= start || each.start >= end)) apart.push(each);
  const text = apart
    .sort((a, b) => b.start - a.start)
    .reduce((all, { start, end, plain }) => all.slice(0, start) + plain + all.slice(end), sample.text);
  return { ...sample, text };
}

/** A cut may take away a declaration that is still used. */
function declaresAll({ text }: Sample, original: Sample): boolean {
  const declared = (source: string) => [
    ...source.matchAll(/(?:let|const|function) (\w+\d+)|\b([xyi]\d+)(?=[:,)\]]| of| =)/g),
  ];
  const names = new Set(declared(text).map(([, name, other]) => name ?? other));
  return declared(original.text).every(
    ([, name]) => !name || names.has(name) || !new RegExp(`\\b${name}\\b`).test(text),
  );
}

export function shrunkSample(original: Sample, judge: Judge, deadline = Infinity): Sample {
  let sample = original;
  const tried = new Set<string>();
  while (Date.now() < deadline) {
    const cuts = cutsOf(sample.text)
      .filter((each) => !tried.has(each.key) && declaresAll(cut(sample, [each]), original))
      .slice(0, AT_ONCE);
    if (cuts.length === 0) break;
    const verdicts = judge(cuts.map((each) => cut(sample, [each])));
    for (const [index, { key }] of cuts.entries()) if (!verdicts[index]) tried.add(key);
    const good = cuts.filter((_, index) => verdicts[index]);
    const together = cut(sample, good);
    sample = good.length > 1 && judge([together])[0] ? together : cut(sample, good.slice(0, 1));
  }
  return sample;
}
