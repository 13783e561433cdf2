/** A parsed LaTeX document, and the macros that it defines. */
import type { Span } from '../splice.ts';

/** `start` and `end` are those of what lies inside the brackets. */
export interface Argument extends Span {
  optional: boolean;
  source: string;
  children: TexNode[];
}

export interface TexNode extends Span {
  type: 'text' | 'par' | 'comment' | 'command' | 'group' | 'environment' | 'if' | 'maths' | 'verbatim' | 'definition';
  /** Of a command, environment or conditional, or the delimiter of maths. */
  name: string;
  source: string;
  /** What lies between the delimiters, after any arguments. */
  inner: Span;
  args: Argument[];
  children: TexNode[];
  /** It is never closed. */
  broken?: boolean;
}

export interface Macro {
  arity: number;
  /** The default of the first argument, which is then optional. */
  fallback?: string;
  body: string;
  verbatim?: boolean;
  /** For an environment: where in the body its end begins. */
  closing?: number;
  /** For an environment of `\newtheorem`: what it is called in print. */
  title?: string;
  /** For such an environment: the one that starts its count again. */
  within?: string;
  /** For an environment that the `comment` package prints or leaves out. */
  optional?: boolean;
}

/** By name. An environment is `begin:NAME`, and `declarations.ts` adds `switch:`, `list:` and `setlist:`. */
export type Macros = Map<string, Macro>;
