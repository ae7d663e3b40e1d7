/** Ways to damage a file: blindly, at its binary fields, and at the words of its text. */
import type { Random } from "../../src/common/random.js";

const NUMBERS = "0 -1 1 2 0.0001 1e-320 1e308 1e999 4294967296 99999999999999999999 1/0 NaN".split(" ");
const FRAGMENTS = [...'"!<>&/=([ \0\r\n', "&#0;", "<!--", "<![CDATA[", "\xff\xfe", "__proto__"];
const FIELDS = [
  "\0\0\0\0",
  "\xff\xff\xff\xff",
  "\x7f\xff\xff\xff",
  "\xff\xff\xff\x7f",
  "\x7f\xf8\0\0",
  "\0\0",
  "\xff\xff",
];

/** A copy with one to four faults. The bytes are handled as Latin-1 text, which leaves every value possible. */
export function mutated(bytes: Buffer, random: Random): Buffer {
  let text = bytes.toString("latin1");
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <T>(items: readonly T[]) => items[below(items.length)];
  // Headers decide the most, so half of the faults go near the start.
  const offset = () => below(random() < 0.5 ? Math.min(text.length, 120) : text.length);
  const splice = (at: number, length: number, insert: string) => text.slice(0, at) + insert + text.slice(at + length);
  const overwrite = (insert: string) => splice(offset(), insert.length, insert);
  const change = (pattern: RegExp, replacement: (own: string, another: string) => string) => {
    const matches = [...text.matchAll(pattern)];
    const match = pick(matches);
    return match ? splice(match.index, match[0].length, replacement(match[0], pick(matches)[0])) : text;
  };
  const mutations = [
    () => overwrite(String.fromCharCode(below(256))),
    () => overwrite(pick(FIELDS)),
    () => text.slice(0, below(text.length)),
    () => splice(offset(), 1 + below(40), ""),
    () => splice(offset(), 0, pick(FRAGMENTS).repeat(pick([1, 1, 2, 50_000]))),
    () => change(/\d+(\.\d+)?/g, () => pick(NUMBERS)),
    () => change(/\d+(\.\d+)?/g, (_, another) => another),
    () => change(/"[^"\n]*"/g, (_, another) => another),
    () => change(/ \w{1,40}="[^"\n]*"/g, () => ""),
    () => change(/^.*\n/gm, (own, another) => pick(["", own + own, another])),
  ];
  for (let left = pick([1, 1, 2, 4]); left > 0; left--) text = pick(mutations)();
  return Buffer.from(text, "latin1");
}
