import { Button, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from '../ui/Notice.tsx';

/** For a heading that has just appeared, so that a screen reader goes on from there. */
function takeFocus(heading: HTMLElement | null): void {
  heading?.focus({ preventScroll: true });
}

export function Page({ title, about, children }: { title: string; about?: string; children: ReactNode }): ReactNode {
  useDocumentTitle(`${title} – Course Q&A`);
  return (
    <Stack>
      <div>
        <Title order={1} tabIndex={-1} ref={takeFocus}>
          {title}
        </Title>
        {about && (
          <Text c="dimmed" size="sm" mt={4}>
            {about}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}

interface FormProps<Name extends string> {
  action: string;
  /** Given the fields by their names. A failure is shown above the button, and success empties the form. */
  onSubmit: (fields: Record<Name, string>) => Promise<unknown>;
  children: ReactNode;
}

/** The browser holds the values, so that password managers can fill them. */
export function Form<Name extends string>({ action, onSubmit, children }: FormProps<Name>): ReactNode {
  const task = useMutation({
    mutationFn: (form: HTMLFormElement) => onSubmit(Object.fromEntries(new FormData(form)) as Record<Name, string>),
    onSuccess: (_, form) => form.reset(),
  });
  return (
    <form
      className="card"
      onSubmit={(event) => {
        event.preventDefault();
        if (!task.isPending) task.mutate(event.currentTarget);
      }}
    >
      <Stack>
        {children}
        <Failure error={task.error} />
        <Button type="submit" size="md" loading={task.isPending}>
          {action}
        </Button>
      </Stack>
    </form>
  );
}
