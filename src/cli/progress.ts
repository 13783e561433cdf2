import type { RunView } from '../exam/hardening/views.ts';
import { duration } from './terminal.ts';

const WIDTH = 24;

export interface BarState {
  stage: string;
  /** From 0 to 1. */
  done: number;
  text?: string;
}

export function runProgress(run: RunView): BarState {
  const { preparation, usage, likely, questions, secondsLeft, cost, delay } = run;
  if (preparation) return { ...preparation, text: `${preparation.stage} the model` };
  const calls = likely?.calls ?? run.plannedCalls;
  const done = Math.min(1, usage.calls / Math.max(1, calls));
  if (delay) return { stage: delay.replace(/\d+/g, ''), done, text: delay };
  const parts = [
    `${usage.calls}/${calls} calls`,
    `${questions.done}/${questions.total} questions`,
    cost !== null && `$${cost.toFixed(2)}${likely?.cost ? ` of about $${likely.cost.toFixed(2)}` : ''}`,
    secondsLeft !== null && `${duration(secondsLeft)} left`,
  ];
  return { stage: 'running', done, text: parts.filter(Boolean).join(', ') };
}

/** One line that redraws itself on a terminal, and a new line for each tenth in a log. */
export function progressBar(): { show: (progress: BarState) => void; clear: () => void } {
  const { stderr } = process;
  let shown = '';
  const clear = (): void => {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  };
  return {
    clear,
    show({ stage, done, text = stage }) {
      const filled = Math.round(done * WIDTH);
      const line = `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${String(Math.floor(done * 100)).padStart(3)}%  ${text}`;
      const step = `${stage} ${Math.floor(done * 10)}`;
      clear();
      if (stderr.isTTY) stderr.write(line.slice(0, (stderr.columns || 80) - 1));
      else if (step !== shown) stderr.write(`${line}\n`);
      shown = step;
    },
  };
}
