import { Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ROLE_NAMES } from '../../src/course/site/views.ts';
import { Failure } from '../ui/Notice.tsx';
import { Loading } from '../ui/states.tsx';
import { call, enter, startAfresh, useCall } from './api.ts';
import { AS_TYPED, CurrentPassword, NewPassword, REQUIRED, Username } from './fields.tsx';
import { Form, Page } from './Page.tsx';

const USERNAME_HINT = 'To log in with. No spaces.';

export function LogInPage(): ReactNode {
  return (
    <Page title="Log in" about="Ask about the course, and get an answer at once or from a teacher.">
      <Form<'username' | 'current'>
        action="Log in"
        onSubmit={({ username, current }) => enter('logIn', { username, password: current })}
      >
        <Username />
        <CurrentPassword label="Password" />
      </Form>
      <Text>
        New here? <Link href="/join">Register with the join code</Link>
      </Text>
      <p className="note">Forgotten your username or password? Ask your teacher for a new link.</p>
    </Page>
  );
}

export function RegisterPage({ code }: { code: string }): ReactNode {
  return (
    <Page
      title="Register"
      about="Teachers see your name, your questions and your time online. Other students never see who asked."
    >
      <Form<'code' | 'name' | 'group' | 'username' | 'password'>
        action="Register"
        onSubmit={(fields) => enter('register', fields)}
      >
        <TextInput
          name="code"
          label="Join code"
          description={code ? undefined : 'Your teacher has it.'}
          defaultValue={code}
          autoComplete="off"
          autoCapitalize="characters"
          {...REQUIRED}
          {...AS_TYPED}
        />
        <TextInput name="name" label="Your name" autoComplete="name" {...REQUIRED} />
        <TextInput
          name="group"
          label="Group (optional)"
          description="If your teacher gave you one."
          autoComplete="off"
        />
        <Username description={USERNAME_HINT} />
        <NewPassword label="Password" />
      </Form>
      <Text>
        Registered already? <Link href="/">Log in</Link>
      </Text>
    </Page>
  );
}

export function WelcomePage({ token }: { token: string }): ReactNode {
  const { data: invited, error } = useCall('readInvitation', { token }, { staleTime: Infinity });
  if (!invited && !error) return <Loading />;
  return (
    <Page
      title="Choose your password"
      about={invited && `This link is for ${invited.name} (${ROLE_NAMES[invited.role].toLowerCase()}).`}
    >
      {invited ? (
        <Form<'username' | 'password'>
          action="Save and log in"
          onSubmit={(fields) => call('acceptInvitation', { ...fields, token }).then(startAfresh)}
        >
          {invited.username === null ? (
            <Username description={USERNAME_HINT} />
          ) : (
            <Username value={invited.username} readOnly />
          )}
          <NewPassword label="Password" />
        </Form>
      ) : (
        <>
          <Failure error={error} />
          <Link href="/">Go to the site</Link>
        </>
      )}
    </Page>
  );
}
