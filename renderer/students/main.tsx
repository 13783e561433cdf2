import '@mantine/core/styles.layer.css';
import '../app/theme.css';
import { MantineProvider, mergeThemeOverrides } from '@mantine/core';
import { useColorScheme } from '@mantine/hooks';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { cssVariables, theme } from '../app/theme.ts';
import { queryClient } from '../core/tasks.ts';
import { Site } from './Site.tsx';

const FOR_THUMBS = { defaultProps: { size: 'md' } };

/** The app's look, in the phone's own fonts. An iPhone zooms in on any field whose text is smaller than this. */
const phoneTheme = mergeThemeOverrides(theme, {
  fontSizes: { xs: '0.8125rem', sm: '0.9375rem', md: '1rem' },
  components: { TextInput: FOR_THUMBS, PasswordInput: FOR_THUMBS, Textarea: FOR_THUMBS, NativeSelect: FOR_THUMBS },
});

function Root(): ReactNode {
  const scheme = useColorScheme('light', { getInitialValueInEffect: false });
  return (
    <MantineProvider theme={phoneTheme} cssVariablesResolver={cssVariables} forceColorScheme={scheme}>
      <QueryClientProvider client={queryClient}>
        <Router hook={useHashLocation}>
          <Site />
        </Router>
      </QueryClientProvider>
    </MantineProvider>
  );
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Root />
  </StrictMode>,
);
