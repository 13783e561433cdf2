import type { Settled } from '../documents/formats/suspects/settle.ts';
import { suspectsOf } from '../exam/library/suspects.ts';
import type { ExamDraft } from '../exam/library/store.ts';
import { UserError } from '../platform/errors.ts';
import type { ConvertOptions } from './options.ts';

/** The verdicts of --answers and --stays. A question that is named outranks "all". */
export function verdictsFrom(draft: ExamDraft, { answers = [], stays = [] }: ConvertOptions): Settled {
  if (answers.length + stays.length === 0) return {};
  const suspects = suspectsOf(draft, draft.current);
  const both = answers.find((name) => stays.includes(name));
  if (both) throw new UserError(`“${both}” is given to both --answers and --stays.`);
  const given = [...stays.map((name) => [name, 'stays'] as const), ...answers.map((name) => [name, 'answer'] as const)];
  const verdicts = given
    .sort(([a], [b]) => Number(b === 'all') - Number(a === 'all') || a.length - b.length)
    .flatMap(([name, verdict]) => {
      const named = suspects.filter(
        ({ id, label }) => [id, label, 'all'].includes(name) || label.startsWith(`${name}(`),
      );
      if (named.length === 0 && name !== 'all')
        throw new UserError(`Nothing in question “${name}” waits to be settled. Run convert --json to see what does.`);
      return named.map(({ id }) => [id, verdict] as const);
    });
  return Object.fromEntries(verdicts);
}
