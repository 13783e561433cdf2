import katex from 'katex';
import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef, type ReactNode } from 'react';

export default function Maths({ tex, display }: { tex: string; display: boolean }): ReactNode {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = holder.current!;
    try {
      // Without trust, \href, \includegraphics and \html… are shown rather than obeyed.
      katex.render(tex, element, {
        displayMode: display,
        trust: false,
        strict: false,
        maxSize: 20,
        errorColor: 'inherit',
      });
    } catch {
      // A lecturer's own macros are unknown here, and their source is the next best thing.
      element.textContent = tex;
    }
  }, [tex, display]);
  return <span ref={holder} />;
}
