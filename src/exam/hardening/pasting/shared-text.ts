/** Shortens a message by giving the text that several of its tasks share only once. */

/** A reference to anything shorter would be more trouble to follow than the text is to repeat. */
const SHORTEST = 120;
const TAG = /^<(\/?)([a-z-]+)>$/;
/** These sections are never moved out of their task. */
const OWN_SECTIONS = new Set(['question', 'answer', 'guide', 'key', 'original', 'rewrite']);

/** Each line, and whether it may be moved out of its task. */
function linesOf(text: string): { line: string; movable: boolean }[] {
  let section: string | null = null;
  return text.split('\n').map((line) => {
    const [tag, closes, name] = TAG.exec(line) ?? [];
    if (tag && !closes) section ??= name!;
    if (tag && closes && section === name) section = null;
    return { line, movable: !tag && !OWN_SECTIONS.has(section ?? '') };
  });
}

export const sharedName = (index: number): string => `[Shared text ${index + 1}]`;

/** The texts with each long stretch that recurs replaced by its name, and those stretches. */
export function factorOutSharedText(texts: readonly string[]): { shared: string[]; texts: string[] } {
  const split = texts.map(linesOf);
  const holders = new Map<string, Set<number>>();
  for (const [index, lines] of split.entries())
    for (const { line, movable } of lines)
      if (movable) holders.set(line, (holders.get(line) ?? new Set<number>()).add(index));

  // A stretch is a run of lines that the same tasks hold. Blank lines belong to whatever is on both sides of them.
  const stretches = split.map((lines) => {
    const runs: { lines: string[]; heldBy: string | null }[] = [];
    let blanks: string[] = [];
    for (const { line, movable } of lines) {
      if (line.trim() === '') {
        blanks.push(line);
        continue;
      }
      const heldBy = movable ? [...holders.get(line)!].join() : null;
      if (runs.at(-1)?.heldBy === heldBy) runs.at(-1)!.lines.push(...blanks, line);
      else runs.push(...blanks.map((blank) => ({ lines: [blank], heldBy: null })), { lines: [line], heldBy });
      blanks = [];
    }
    return [...runs, ...blanks.map((blank) => ({ lines: [blank], heldBy: null }))].map(({ lines: own, heldBy }) => ({
      text: own.join('\n'),
      movable: heldBy !== null,
    }));
  });
  const long = stretches.flat().filter(({ text, movable }) => movable && text.length >= SHORTEST);
  const shared = [...Map.groupBy(long, ({ text }) => text)].flatMap(([text, uses]) => (uses.length > 1 ? text : []));
  const names = new Map(shared.map((text, index) => [text, sharedName(index)]));
  return {
    shared,
    texts: stretches.map((own) => own.map(({ text, movable }) => (movable && names.get(text)) || text).join('\n')),
  };
}
