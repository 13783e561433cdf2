import { nodeText } from '../../questions/text.ts';
import type { TexNode } from './tree.ts';

const NAMES = new Map(
  `pico:p nano:n micro:µ milli:m centi:c deci:d kilo:k mega:M giga:G metre:m meter:m second:s gram:g kilogram:kg ampere:A kelvin:K
mole:mol hertz:Hz newton:N pascal:Pa joule:J watt:W coulomb:C volt:V farad:F ohm:Ω siemens:S weber:Wb tesla:T henry:H litre:L liter:L
hour:h minute:min radian:rad degree:° celsius:°C degreeCelsius:°C percent:% electronvolt:eV decibel:dB bar:bar`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
const PREFIX = /^(?:pico|nano|micro|milli|centi|deci|kilo|mega|giga)$/;

function unitText(source: string): string {
  return source
    .replace(
      /\\(square|cubic)\s*((?:\\(?:centi|milli|kilo|deci)\b)?\\[a-zA-Z]+)/g,
      (_, power: string, unit: string) => `${unit}\\${power === 'square' ? 'squared' : 'cubed'}`,
    )
    .replace(/\\([a-zA-Z]+)\s*/g, (whole, name: string) => {
      const sign = { per: '/', squared: '²', cubed: '³' }[name as 'per'];
      return NAMES.has(name)
        ? NAMES.get(name) + (PREFIX.test(name) ? '' : ' ')
        : typeof sign === 'string'
          ? sign
          : whole;
    })
    .replace(/\^\{?(-?\d)\}?/g, (_, value: string) =>
      nodeText({ type: 'superscript', children: [{ type: 'text', value }] }),
    )
    .replace(/ (?=[/²³])/g, '')
    .trim();
}

/** A quantity of the siunitx package as it is printed, or undefined for any other command or an unknown unit. */
export function quantityText({ name, args }: TexNode): string | undefined {
  const [first = '', second = ''] = args.filter(({ optional }) => !optional).map(({ source }) => source);
  const texts = new Map([
    ['SI', () => `${first} ${unitText(second)}`],
    ['si', () => unitText(first)],
    ['num', () => first],
    ['ang', () => `${first}°`],
  ]);
  const text = texts.get(name === 'qty' && second ? 'SI' : name === 'unit' ? 'si' : name)?.();
  return text && !/[\\{^;]/.test(text) ? text : undefined;
}
