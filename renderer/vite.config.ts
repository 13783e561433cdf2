import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    rolldownOptions: { input: ['index.html', 'students.html'].map((page) => join(import.meta.dirname, page)) },
    // From this, the student site learns which files are its own.
    manifest: 'manifest.json',
    // The content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    // Everything loads from this computer, where half a megabyte is no wait.
    chunkSizeWarningLimit: 600,
    reportCompressedSize: false,
    // The third-party notices are made from this list of what was bundled.
    license: { fileName: 'licences.json' },
  },
});
