/** ADT-BMO, and the moves that it takes from driving-training optimisation (DTBO) and barnacle mating (BMO). */
import { pick, type Random } from '../../../../platform/random.ts';

export type Position = number[];

export interface Member {
  position: Position;
  cost: number;
}

export interface Space {
  dimensions: number;
  low: number;
  high: number;
  population: number;
  /** Positions that take the place of the first random ones. */
  starts?: Position[];
  random: Random;
  /** The share of the budget that is used, which is the paper's q/Q. The search ends when it reaches 1. */
  spent: (evaluations: number) => number;
}

type Search = Omit<Space, 'spent'> & { spent: () => number };

/** Yields each position that it wants tried, and is told its cost. */
type Steps<Result = never> = Generator<Position, Result, number>;
export type Optimiser = (search: Search) => Steps;

const INSTRUCTOR_SHARE = 0.1;
/** The original DTBO's value, where Eq. 12 prints ½. */
const PRACTICE_RADIUS = 0.05;
/** The original BMO's rule on ranks. The paper's test, l ≥ 7, is constant. */
const MATING_REACH = 7;

export const ranked = (members: Member[]): Member[] => members.toSorted((a, b) => a.cost - b.cost);

export function anywhere({ dimensions, low, high, random }: Search): Position {
  return Array.from({ length: dimensions }, () => low + random() * (high - low));
}

export function* tried(proposal: Position, { low, high }: Search): Steps<Member> {
  const position = proposal.map((value) => Math.min(high, Math.max(low, value)));
  return { position, cost: yield position };
}

/** Eq. 8, 11 and 13: a move is kept only if it is better. */
function* improved(member: Member, proposal: Position, search: Search): Steps<Member> {
  const moved = yield* tried(proposal, search);
  return moved.cost < member.cost ? moved : member;
}

export function* firstMembers(search: Search): Steps<Member[]> {
  const members: Member[] = [];
  while (members.length < search.population)
    members.push(yield* tried(search.starts?.[members.length] ?? anywhere(search), search));
  return members;
}

/** DTBO's three phases for one member. */
export function* driven(learner: Member, ranks: Member[], search: Search): Steps<Member> {
  const { random } = search;
  const left = Math.max(0, 1 - search.spent());
  // Eq. 6 would end with no instructor, so one always remains.
  const instructor = pick(ranks.slice(0, Math.max(1, Math.floor(INSTRUCTOR_SHARE * ranks.length * left))), random);
  const pull = pick([1, 2], random);
  const taught = learner.position.map((own, i) => {
    const theirs = instructor.position[i]!;
    return own + random() * (instructor.cost < learner.cost ? theirs - pull * own : own - theirs);
  });
  let member = yield* improved(learner, taught, search);
  const pattern = 0.01 + 0.9 * left;
  member = yield* improved(
    member,
    member.position.map((own, i) => pattern * own + (1 - pattern) * instructor.position[i]!),
    search,
  );
  return yield* improved(
    member,
    member.position.map((own) => own + (1 - 2 * random()) * PRACTICE_RADIUS * left * own),
    search,
  );
}

/** Eq. 19 for parents of nearby ranks, and otherwise Eq. 20. */
export function offspring(ranks: Member[], random: Random): Position {
  const father = Math.floor(random() * ranks.length);
  const mother = (father + 1 + Math.floor(random() * (ranks.length - 1))) % ranks.length;
  const share = random();
  const isInReach = Math.abs(father - mother) <= MATING_REACH;
  return ranks[mother]!.position.map((hers, i) =>
    isInReach ? share * ranks[father]!.position[i]! + (1 - share) * hers : random() * hers,
  );
}

/** Eq. 1 is taken as the mean of the two proposals. As printed, it divides every position by about 50 at each step. */
export function* adtBmo(search: Search): Steps {
  let members = yield* firstMembers(search);
  for (;;) {
    const ranks = ranked(members);
    members = [];
    for (const member of ranks) {
      const driver = yield* driven(member, ranks, search);
      const barnacle = offspring(ranks, search.random);
      members.push(
        yield* improved(
          driver,
          driver.position.map((value, i) => (value + barnacle[i]!) / 2),
          search,
        ),
      );
    }
  }
}

/** The best position that was tried. At least one always is. */
export async function minimise(
  optimiser: Optimiser,
  space: Space,
  costOf: (position: Position) => number | Promise<number>,
): Promise<Member> {
  let evaluations = 0;
  const steps = optimiser({ ...space, spent: () => space.spent(evaluations) });
  let best: Member | undefined;
  let cost = Infinity;
  do {
    const position = steps.next(cost).value;
    cost = await costOf(position);
    if (!best || cost < best.cost) best = { position, cost };
  } while (space.spent(++evaluations) < 1);
  return best;
}
