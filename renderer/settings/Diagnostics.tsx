import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { call } from '../core/api.ts';
import { useCall, useTask } from '../core/queries.ts';
import { tell } from '../core/toasts.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Failure } from '../ui/Notice.tsx';
import { Loaded } from '../ui/states.tsx';
import classes from './settings.module.css';

function Contents(): ReactNode {
  return (
    <Loaded query={useCall('getDiagnostics', {})}>{(text) => <pre className={classes.diagnostics}>{text}</pre>}</Loaded>
  );
}

export function Diagnostics(): ReactNode {
  const copy = useTask(async () => {
    await navigator.clipboard.writeText(await call('getDiagnostics', {})).catch(() => {
      throw new Error('The clipboard could not be used. Open “See what is copied”, and copy it from there.');
    });
    tell('Copied. Paste it into your message.');
  });
  return (
    <>
      <Text c="dimmed">
        If something goes wrong, send this to whoever is helping you. It describes this computer and Thistle’s recent
        faults, and holds no key and nothing from an exam or a student.
      </Text>
      <Button variant="default" w="fit-content" loading={copy.isPending} onClick={() => copy.mutate()}>
        Copy diagnostics
      </Button>
      <Failure error={copy.error} />
      <Disclosure summary="See what is copied">
        <Contents />
      </Disclosure>
    </>
  );
}
