/** What a tier's name says about its content and its speaker. */

export type Role = "words" | "utterances" | "syllables" | "phones" | "other";

/** The text around the part of a name that says what the tier holds: `A - ` in `A - words`, `@A` in `words@A`. */
export interface Affix {
  readonly before: string;
  readonly after: string;
}

const SEPARATOR = String.raw`[\s_@.:/()\[\]–-]`;

/** In order of precedence: `word gloss` is a gloss, and `word phones` are phones. */
const ROLE_NAMES: readonly (readonly [Role, string])[] = [
  [
    "other",
    "gloss(es|en?)?|glosas?|gloses?|gls|transl(ations?|words)?|traduc(tion|ción|cion|ção)|traduzione|(ü|ue)bersetzung|" +
      "vertaling|перевод|翻译|pos|lemmas?|morph(s|emes?|em)?|notes?|comments?|commentaires?|kommentare?|noises?|" +
      "gest(ures?)?|gaze|tones|breaks|misc|markers?|metadata|kan(-mau)?|phono|(phn|pron)tokalign|prominences?",
  ],
  [
    "phones",
    "phones?|phon[eè]m(es?)?|phonetic|phonalign|(?<!(?:ort|kan)-)mau|phn|fon(e|ema)s?|fonemen|laute|äänteet|音素",
  ],
  [
    "syllables",
    "syll?s?|syllables?|syllabes?|syllalign|mas|silben?|s[ií]labas?|sillabe|lettergrepen|tavut|slabik[ay]|слоги|音节|音節",
  ],
  [
    "words",
    "words?|wrds?|ort(-mau)?|tokensalign|tokens?(?!-std|-faked)|mots?|w(o|ö|oe)rt(er?)?|woord(en)?|palabras?|" +
      "palavras?|paraul(a|es)|parol[ae]|ord|sana[td]?|sõnad?|slov[oa]|s[lł]ow[oa]|wyrazy?|szó|szavak|kelime(ler)?|" +
      "cuvinte|kata|слов[оа]|λέξεις|كلمات|מילים|单词|單詞|词语?|詞|単語|단어|어절",
  ],
  [
    "utterances",
    "utt(erance)?s?|sentences?|phrases?|transcri(pt(ion)?s?|pción|ção)|transkript(ion)?|trascrizione|" +
      "ortho?(graphy|graphic)?|te[xk]st|texte?|txt?|speech|spch|ipus?|trn|turns?|tokens-(std|faked)|énoncés?|" +
      "satz|sätze|äu(ß|ss)erung(en)?|frases?|frasi|zin(nen)?|lauseet|текст|句子",
  ],
];

/** Names that say what a tier holds only as the first part of a name in the style of Toolbox: `ft@A`. */
const TOOLBOX_GLOSS = /^(f[tenr]|g[enl]|mb|ps|nt)(@|$)/;

export const NO_AFFIX: Affix = { before: "", after: "" };

let rolePatterns: (readonly [Role, RegExp])[] | undefined;

function partPattern(alternatives: string): RegExp {
  return new RegExp(`(?<=^|${SEPARATOR})(?:${alternatives})(?=$|${SEPARATOR})`, "i");
}

function affixAround(pattern: RegExp, name: string): Affix | undefined {
  const match = pattern.exec(name);
  if (!match) return undefined;
  return { before: name.slice(0, match.index), after: name.slice(match.index + match[0].length) };
}

/** The role that a name declares, if any, and what surrounds it. */
export function parseTierName(tierName: string): { role?: Role; affix: Affix } {
  const name = tierName.normalize().trim();
  if (TOOLBOX_GLOSS.test(name)) return { role: "other", affix: NO_AFFIX };
  rolePatterns ??= ROLE_NAMES.map(([role, names]) => [role, partPattern(names)]);
  // In `SPEAKER - role` and `role@SPEAKER`, the speaker may be called anything, even Mas or Word.
  const [, before = "", middle = name, after = ""] = /^(.* - )(.+)$/.exec(name) ?? /^()([^@]+)(@.+)$/.exec(name) ?? [];
  for (const [role, pattern] of rolePatterns) {
    const affix = affixAround(pattern, middle);
    if (affix) return { role, affix: { before: before + affix.before, after: affix.after + after } };
  }
  for (const [role, pattern] of before ? rolePatterns : []) {
    const affix = affixAround(pattern, name);
    if (affix) return { role, affix };
  }
  return { affix: { before: "", after } };
}

/** What surrounds `base` in a name, in any letter case; undefined when `base` is no whole part of it. */
export function affixOf(name: string, base: string): Affix | undefined {
  const literal = base
    .normalize()
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return affixAround(partPattern(literal), name.normalize().trim());
}

/** An affix without its separators. */
export function affixText({ before, after }: Affix): string {
  const bare = (text: string) => text.match(/[^\s_@.:/()[\]–-](?:.*[^\s_@.:/()[\]–-])?/s)?.[0] ?? "";
  return bare(before) || bare(after);
}

/** The speaker that an affix names. `words_A` and `anna - words` name one; `words_manual` and `my words` do not. */
export function speakerIn(affix: Affix): string {
  const { before, after } = affix;
  if (after.includes("@") && !before.endsWith(" - ")) return after.slice(after.indexOf("@") + 1).trim();
  if (before.includes(" - ")) return before.slice(0, before.lastIndexOf(" - ")).trim();
  const text = affixText(affix);
  return after.startsWith(" - ") || /^[A-ZÀ-ÞА-Я]|\d|^(speaker|spk)|^.$/.test(text) ? text : "";
}

export function uniqueName(name: string, taken: ReadonlySet<string>): string {
  let candidate = name;
  for (let number = 2; taken.has(candidate); number++) candidate = `${name}-${number}`;
  return candidate;
}
