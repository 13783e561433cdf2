import envPaths from 'env-paths';

/** Shared by the app and the command line. */
export function defaultDataDir(): string {
  return envPaths('thistle', { suffix: '' }).data;
}
