import { Button } from '@mantine/core';
import { useStore } from '@mantine/store';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect, useParams } from 'wouter';
import { call } from '../../core/api.ts';
import { encode } from '../../core/files.ts';
import { useCall } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { Empty, Loading } from '../../ui/states.tsx';
import { ImportPreview } from './ImportPreview.tsx';
import { beginImport, chooseExam, importing, showPreview, type PendingImport } from './opening.ts';

function Unread({ title, error, children }: { title: string; error: Error; children?: ReactNode }): ReactNode {
  return (
    <Empty title={title} text={error.message}>
      <Button variant="default" onClick={() => navigate(paths.exams)}>
        Cancel
      </Button>
      {children}
      <Button onClick={chooseExam}>Choose another file…</Button>
    </Empty>
  );
}

function Reading({ arrival }: { arrival: PendingImport }): ReactNode {
  const { file, solutions } = arrival;
  const { data, error } = useQuery({
    queryKey: ['previewImport', arrival.id],
    queryFn: async () => {
      const input = { file: await encode(file), solutions: solutions && (await encode(solutions)) };
      return showPreview(await call('previewImport', input)).previewId;
    },
  });
  if (data) return <Redirect to={paths.import(data)} replace />;
  if (!error) return <Loading text={`Reading ${file.name}…`} />;
  return (
    <Unread title={solutions ? 'These files could not be read' : `${file.name} could not be read`} error={error}>
      {solutions && (
        <Button variant="default" onClick={() => beginImport(file)}>
          Try without the solutions
        </Button>
      )}
    </Unread>
  );
}

/** The core holds the preview, and its id is in the address, so a reload loses nothing. */
function Open({ previewId }: { previewId: string }): ReactNode {
  const { data, error } = useCall('getPreview', { previewId });
  if (data) return <ImportPreview preview={data} />;
  return error ? <Unread title="This could not be opened" error={error} /> : <Loading />;
}

export default function ImportScreen(): ReactNode {
  const { arrival } = useStore(importing);
  const { previewId } = useParams();
  if (previewId) return <Open key={previewId} previewId={previewId} />;
  return arrival ? <Reading key={arrival.id} arrival={arrival} /> : <Redirect to={paths.exams} replace />;
}
