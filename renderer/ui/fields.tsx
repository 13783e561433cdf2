import { NativeSelect, NumberInput, type NativeSelectProps, type NumberInputProps } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { choicesOf } from '../core/words.ts';

type PickProps<Value extends string> = Omit<NativeSelectProps, 'value' | 'onChange' | 'data'> & {
  names: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
};

/** A select over a table of names. */
export function Pick<Value extends string>({ names, onChange, ...select }: PickProps<Value>): ReactNode {
  return (
    <NativeSelect
      {...select}
      data={choicesOf(names)}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    />
  );
}

type AmountProps = Omit<NumberInputProps, 'value' | 'onChange'> & {
  value: number | undefined;
  /** Undefined when the field is emptied. */
  onChange: (value: number | undefined) => void;
};

/** Passes on only numbers within its range, while half-typed text stays in the field. */
export function Amount({ value, onChange, min = 0, max = Infinity, ...input }: AmountProps): ReactNode {
  const [typed, setTyped] = useState<string | number | null>(null);
  return (
    <NumberInput
      {...input}
      min={min}
      max={max}
      allowNegative={false}
      clampBehavior="none"
      value={typed ?? value ?? ''}
      onBlur={() => setTyped(null)}
      onChange={(text) => {
        setTyped(text);
        onChange(Number.isNaN(parseFloat(String(text))) ? undefined : Math.min(max, Math.max(min, Number(text))));
      }}
    />
  );
}
