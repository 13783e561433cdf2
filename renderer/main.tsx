import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/source-serif-4/wght.css';
import '@fontsource-variable/source-serif-4/wght-italic.css';
import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './app/theme.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { Embeds, INERT } from './content/embeds.tsx';
import { Picture } from './content/Picture.tsx';
import { takeToken } from './core/api.ts';
import { followEvents } from './core/events.ts';
import { queryClient } from './core/queries.ts';

takeToken();
void followEvents();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Embeds value={{ ...INERT, Picture }}>
        <App />
      </Embeds>
    </QueryClientProvider>
  </StrictMode>,
);
