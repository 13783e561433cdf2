/** "1 mark", "1,200 marks". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en-GB')} ${amount === 1 ? noun : plural}`;
}

/** "a, b and c". */
export function listed(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
