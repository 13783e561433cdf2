import type { QuestionRow, QuestionState } from '../../../src/exam/hardening/views.ts';
import { BLOOM_LEVELS, type BloomLevel } from '../../../src/documents/questions/bloom.ts';
import { awaitsReview } from '../../../src/exam/hardening/states.ts';
import { STATES } from '../../ui/Tag.tsx';

export type Column = 'order' | 'bloom' | 'mark' | 'confidence' | 'state';

export interface Listing {
  search: string;
  show: 'all' | 'to-review' | 'accepted' | 'flagged' | QuestionState;
  bloom: 'all' | BloomLevel;
  sort: Column;
  descending: boolean;
}

export const UNFILTERED: Listing = { search: '', show: 'all', bloom: 'all', sort: 'order', descending: false };

const RANKS: Record<Column, (row: QuestionRow, index: number) => number | undefined> = {
  order: (_, index) => index,
  bloom: (row) => BLOOM_LEVELS.indexOf(row.bloom),
  mark: (row) => row.original?.mark?.mean,
  confidence: (row) => row.original?.confidence?.mean,
  state: (row) => Object.keys(STATES).indexOf(row.state),
};

function isShown(row: QuestionRow, show: Listing['show']): boolean {
  if (show === 'to-review') return awaitsReview(row);
  if (show === 'flagged') return row.flags.length > 0;
  return show === 'all' || show === row.decision || show === row.state;
}

/** Questions with no figure come last, whichever way the column is sorted. */
export function filterAndSort(rows: QuestionRow[], { search, show, bloom, sort, descending }: Listing): QuestionRow[] {
  const words = search.toLowerCase().split(/\s+/);
  const found = (row: QuestionRow): boolean => {
    const text = `${row.label} ${row.section ?? ''} ${row.text}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const direction = descending ? -1 : 1;
  return rows
    .filter((row) => isShown(row, show) && (bloom === 'all' || row.bloom === bloom) && found(row))
    .map((row, index) => ({ row, rank: direction * (RANKS[sort](row, index) ?? direction * Number.MAX_SAFE_INTEGER) }))
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ row }) => row);
}
