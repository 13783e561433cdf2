import type { ReactNode } from 'react';
import { count } from '../../core/words.ts';
import { Failure, Notice } from '../../ui/Notice.tsx';
import { Problems } from '../../ui/Problems.tsx';
import type { Saved } from './saving.ts';

export function SaveResult({ data, error }: { data: Saved | undefined; error: Error | null }): ReactNode {
  if (!data || data.names.length === 0) return <Failure error={error} />;
  return (
    <>
      <Notice tone="good" title={window.thistle ? 'Saved' : 'Saved to your downloads'}>
        {data.names.join(', ')}
        {data.identical && '. It is identical to the file that you imported.'}
      </Notice>
      <Problems title={`${count(data.problems.length, 'thing')} to check in it`} problems={data.problems} />
    </>
  );
}
