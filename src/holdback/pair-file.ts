import type { PairFile } from '../course/chatbot/tuning/pairs.ts';
import type { Encoders } from '../platform/models/encoder/encoder.ts';
import type { Database } from '../platform/storage/database.ts';
import { examVersions } from './exam-versions.ts';
import { matcherOf } from './matcher.ts';
import { probesOf } from './probes.ts';
import { withTitles } from './reasons.ts';

/** Leaves out the pairs that match a stored exam, before any model can learn them. */
export async function withoutExamMatches(
  encoders: Encoders,
  examDb: Database | null,
  file: PairFile,
): Promise<PairFile> {
  const probes = examDb ? [...examVersions(examDb).keys()].flatMap((id) => probesOf(examDb, id)) : [];
  const { match } = matcherOf(probes, encoders);
  const kept: PairFile = { name: file.name, pairs: [], problems: [...file.problems] };
  for (const pair of file.pairs) {
    const [probe] = await match(`${pair.question}\n${pair.answer}`);
    if (probe)
      kept.problems.push({
        where: pair.where,
        message: `It matches ${withTitles(examDb, probe.place)}. It was left out.`,
      });
    else kept.pairs.push(pair);
  }
  return kept;
}
