import { Button, Group, Stack, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { percent } from '../../core/words.ts';
import { PagedTable } from '../../ui/PagedTable.tsx';
import classes from './insights.module.css';

export const TABLES = ['.csv', '.tsv', '.txt', '.xlsx'];
const SHOWN_AT_FIRST = 8;

interface CardProps {
  title: string;
  /** What it shows or, when it is empty, what will fill it. */
  about: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, about, actions, children }: CardProps): ReactNode {
  return (
    <Stack component="section" aria-label={title} className="card" gap="xs">
      <Group justify="space-between" gap="xs">
        <Title order={2} size="h3">
          {title}
        </Title>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      <p className="note" style={{ maxWidth: '48rem' }}>
        {about}
      </p>
      {children}
    </Stack>
  );
}

/** The first few rows, and the rest on request. */
export function TopRows<Row>({ rows, ...table }: Parameters<typeof PagedTable<Row>>[0]): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (rows.length === 0) return null;
  return (
    <>
      <PagedTable key={String(showsAll)} {...table} rows={showsAll ? rows : rows.slice(0, SHOWN_AT_FIRST)} />
      {rows.length > SHOWN_AT_FIRST && (
        <Button variant="subtle" size="xs" w="fit-content" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${rows.length}`}
        </Button>
      )}
    </>
  );
}

interface DrawnProps {
  text: string;
  /** The room kept for the text, so that the drawings of a column line up. */
  width?: string;
}

function Drawn({ text, width, children }: DrawnProps & { children: ReactNode }): ReactNode {
  return (
    <div className={classes.amount} style={{ '--text': width }}>
      <span>{text}</span>
      <span className={classes.track} aria-hidden>
        {children}
      </span>
    </div>
  );
}

export function Bar({ share, ...drawn }: DrawnProps & { share: number }): ReactNode {
  return (
    <Drawn {...drawn}>
      <span style={{ width: `${share * 100}%` }} />
    </Drawn>
  );
}

interface RangeProps extends DrawnProps {
  /** The low end, the point and the high end, each from 0 to 1. */
  places: number[];
  marksMiddle?: boolean;
}

export function Range({ places: [low = 0, point = 0, high = 0], marksMiddle, ...drawn }: RangeProps): ReactNode {
  return (
    <Drawn {...drawn}>
      <span className={classes.range} style={{ left: `${low * 100}%`, right: `${(1 - high) * 100}%` }} />
      {marksMiddle && <span className={classes.zero} />}
      <span className={classes.point} style={{ left: `${point * 100}%` }} />
    </Drawn>
  );
}

/** A chance that is small is never shown as none. */
export function chance(share: number): string {
  return share < 0.005 ? '<1%' : percent(share);
}

export function figure(value: number, mostDecimals = 1, leastDecimals = 0): string {
  const digits = { maximumFractionDigits: mostDecimals, minimumFractionDigits: leastDecimals };
  return value
    .toLocaleString('en-GB', digits)
    .replace(/^-(?=[0.]+$)/, '')
    .replace('-', '−');
}
