/** A supervised child process. Each front supplies its own way to start one. */
export interface Child {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: () => void): void;
  kill(): void;
}
export type Spawn = (modulePath: string) => Child;
