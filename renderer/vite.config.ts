import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    // Everything loads from this computer, where half a megabyte is no wait.
    chunkSizeWarningLimit: 600,
    reportCompressedSize: false,
  },
});
