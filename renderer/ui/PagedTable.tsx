import { Button, Group, Table } from '@mantine/core';
import { useState, type ReactNode } from 'react';

const PAGE = 50;

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Its width. The other columns then share the rest equally. */
  firstColumn?: string;
  /** Each column's heading, and how to draw its cell. */
  columns: Record<string, (row: Row) => ReactNode>;
}

export function PagedTable<Row>({ label, rows, columns, firstColumn }: Props<Row>): ReactNode {
  const [start, setStart] = useState(0);
  const end = Math.min(start + PAGE, rows.length);
  return (
    <div>
      <div role="group" aria-label={label} tabIndex={0} style={{ overflowX: 'auto' }}>
        <Table
          aria-label={label}
          layout={firstColumn ? 'fixed' : 'auto'}
          tabularNums
          verticalSpacing={8}
          borderColor="var(--line)"
        >
          <Table.Thead>
            <Table.Tr>
              {Object.keys(columns).map((heading, index) => (
                <Table.Th
                  key={heading}
                  scope="col"
                  w={index === 0 ? firstColumn : undefined}
                  fz="xs"
                  fw={550}
                  c="dimmed"
                >
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.slice(start, end).map((row, index) => (
              <Table.Tr key={start + index}>
                {Object.entries(columns).map(([heading, cell]) => (
                  <Table.Td key={heading} valign="top">
                    {cell(row)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {rows.length > PAGE && (
        <Group justify="flex-end" gap="xs" mt="xs">
          <span className="note">
            {start + 1} to {end} of {rows.length}
          </span>
          <Button size="xs" variant="default" disabled={start === 0} onClick={() => setStart(start - PAGE)}>
            Previous
          </Button>
          <Button size="xs" variant="default" disabled={end === rows.length} onClick={() => setStart(end)}>
            Next
          </Button>
        </Group>
      )}
    </div>
  );
}
