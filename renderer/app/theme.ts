import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, "Cascadia Mono", Menlo, "DejaVu Sans Mono", monospace',
  headings: {
    fontFamily: 'var(--serif)',
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.75rem', lineHeight: '1.2' },
      h2: { fontSize: '1.25rem' },
      h3: { fontSize: '1.0625rem' },
    },
  },
  fontSizes: { xs: '0.78125rem', sm: '0.875rem', md: '0.875rem', lg: '1.0625rem' },
  primaryColor: 'thistle',
  primaryShade: { light: 7, dark: 6 },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  black: '#221e2a',
  // prettier-ignore
  colors: {
    thistle: ['#f5f1fa', '#e9e0f4', '#d8c8ec', '#c5aee3', '#b094d6', '#9672c4', '#7d56b0', '#6a4499', '#57377f', '#432a63'],
    gray: ['#f8f7f9', '#f1eff4', '#e8e5ec', '#dedae4', '#c4becd', '#a59eb1', '#655e72', '#4f495b', '#38333f', '#221e2a'],
    dark: ['#ebe8f0', '#cdc8d6', '#aaa3b7', '#857e93', '#4a4456', '#35303f', '#2a2632', '#211e28', '#18161d', '#111015'],
  },
  components: {
    Button: { defaultProps: { fw: 550 } },
    Menu: { defaultProps: { position: 'bottom-end', shadow: 'md', withInitialFocusPlaceholder: false } },
    NumberInput: { defaultProps: { hideControls: true } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
  },
});

/** Mantine's own greys and reds fall short of the contrast that WCAG asks for. */
const readable = {
  '--mantine-color-dimmed': 'var(--muted)',
  '--mantine-color-placeholder': 'var(--muted)',
  '--mantine-color-error': 'var(--bad)',
  '--mantine-color-anchor': 'var(--accent)',
  '--mantine-color-thistle-light': 'var(--accent-wash)',
  '--mantine-color-thistle-light-hover': 'var(--accent-wash)',
  '--mantine-color-thistle-light-color': 'var(--accent)',
};

export const cssVariables: CSSVariablesResolver = () => ({ variables: {}, light: readable, dark: readable });
