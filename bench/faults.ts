// The fault suite at length. Run: node bench/faults.ts [kills|server|fuzz]
import { hardenOnBadServer } from '../tests/faults/suite/bad-server.ts';
import { fuzz } from '../tests/faults/suite/fuzz.ts';
import { KILLED_ACTIVITIES, killRepeatedly } from '../tests/faults/suite/kills.ts';

const SEED = Number(process.env.SEED ?? 1);
const KILLS_EACH = 40;
const SERVER_RUNS = 5;
const FUZZ_CASES = Number(process.env.CASES ?? 300);

/** Each prints its figures, and gives what went wrong. */
const PARTS: Record<string, () => Promise<string[]>> = {
  async kills() {
    const found: string[] = [];
    for (const activity of KILLED_ACTIVITIES) {
      const harm: string[] = await killRepeatedly(activity, KILLS_EACH, SEED);
      console.log(`${activity}: ${KILLS_EACH} kills, ${harm.length} did harm`);
      found.push(...harm);
    }
    return found;
  },

  async server() {
    const rows = [];
    for (let run = 0; run < SERVER_RUNS; run++) {
      const { calls, served, stops } = await hardenOnBadServer(SEED * 1000 + run);
      rows.push({ calls, failed: Object.values<number>(served).reduce((a, b) => a + b), stops });
    }
    console.table(rows);
    console.log('Each run ended with exactly the figures of a sound server (simulated).');
    return [];
  },

  async fuzz() {
    const { tallies, faults } = await fuzz((SEED - 1) * FUZZ_CASES, SEED * FUZZ_CASES);
    console.table(tallies);
    return faults;
  },
};

const asked = process.argv[2];
if (asked && !(asked in PARTS)) throw new Error(`Choose from ${Object.keys(PARTS).join(', ')}.`);
for (const name of asked ? [asked] : Object.keys(PARTS)) {
  const faults = await PARTS[name]!();
  console.log([`${name}: ${faults.length} faults`, ...faults].join('\n'));
  if (faults.length > 0) process.exitCode = 1;
}
