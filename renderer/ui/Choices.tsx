import { useId, type ReactNode } from 'react';
import classes from './ui.module.css';

export interface Choice<Value> {
  value: Value;
  title: string;
  text: string;
}

interface Props<Value> {
  label: string;
  choices: Choice<Value>[];
  value: Value;
  onChange: (value: Value) => void;
  /** Side by side, where there is room. */
  across?: boolean;
}

/** Radio buttons that each need a sentence. */
export function Choices<Value extends string>({ label, choices, value, onChange, across }: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="columns"
      style={{ '--column': across ? '14rem' : '100%', gap: 8 }}
    >
      {choices.map((choice) => (
        <label key={choice.value} className={classes.choice}>
          <input type="radio" name={name} checked={choice.value === value} onChange={() => onChange(choice.value)} />
          <span>
            <b>{choice.title}</b> <span className="note">{choice.text}</span>
          </span>
        </label>
      ))}
    </div>
  );
}
