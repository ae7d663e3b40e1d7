/** What a tier's name says about its content and its speaker. */

export type Role = "words" | "utterances" | "syllables" | "phones" | "other";

/** The text around the part of a name that says what the tier holds: `A - ` in `A - words`, `@A` in `words@A`. */
export interface Affix {
  readonly before: string;
  readonly after: string;
}

/** What our tier of words is called when the file has a tier `words` already. */
export const ALIGNED_WORDS = "words-aligned";

const SEPARATORS = " \t_@.:/()[]–-";
/** The parts of a name. The hyphen in `ORT-MAU` or `Tokens-Std` separates nothing. */
const PART = /(?:ort|kan)-mau|tokens-(?:std|faked)|[^ \t_@.:/()[\]–-]+/gi;

/** These count only in a name that says nothing else: `words with pauses` and `words_hand` are words. */
const EVENT_NAMES = `pause pauses pausen pausas silence silences stille vad nonverbal laugh laughs laughter breath breaths
  breathing smile smiles background action actions head hand hands lefthand righthand face eye eyes eyebrows posture geste
  gesten gestik gestes gestos blick kopf mimik regard`;

/** Lower-case names, in order of precedence: `word gloss` is a gloss, and `word phones` are phones. */
const ROLE_NAMES = Object.entries({
  other: `gloss glosses glosse glossen glosa glosas glose gloses gls translation translations transl translwords
    traduction traducción traduccion tradução traduzione übersetzung uebersetzung vertaling перевод 翻译 pos lemma lemmas
    morph morphs morpheme morphemes morphem note notes comment comments commentaire commentaires kommentar noise noises
    gest gesture gestures gaze tones breaks misc marker markers metadata kan kan-mau phono phntokalign prontokalign
    prominence prominences punct`,
  phones: `phone phones phoneme phonemes phonème phonèmes phonem phonetic phonalign mau phn fone fones fonema fonemas
    fonemen laute äänteet 音素`,
  syllables: `syl syls syll sylls syllable syllables syllabe syllabes syllalign mas silbe silben sílaba sílabas silaba
    silabas sillabe lettergrepen tavut slabika slabiky слоги 音节 音節`,
  words: `word words wrd wrds ort ort-mau tokensalign token tokens mot mots wort worte wörter woerter woord woorden
    palabra palabras palavra palavras paraula paraules parola parole ord sana sanat sõna sõnad slovo slova słowo słowa
    slowa wyraz wyrazy szó szavak kelime kelimeler cuvinte kata слово слова λέξεις كلمات מילים 单词 單詞 词 词语 詞 単語
    단어 어절`,
  utterances: `utt utts utterance utterances sentence sentences phrase phrases transcript transcription transcriptions
    transcripción transcrição transkript transkription trascrizione orth ortho orthography orthographic text texte tekst
    tx txt speech spch ipu ipus trn turn turns tokens-std tokens-faked énoncé énoncés satz sätze äußerung äußerungen
    frase frases frasi zin zinnen lauseet текст 句子`,
})
  .concat([["other", EVENT_NAMES]])
  .map(([role, names]) => ({ role: role as Role, names: new Set(names.split(/\s+/)) }));

/** The markers of Toolbox and DoReCo. They could be initials, so they count only as in `ft` or `ft@A`. */
const MARKERS: readonly (readonly [RegExp, Role])[] = [
  [/^(?:f[tenr]|g[enl]|mb|ps|nt|refind|isnref|graid|doreco-mb-algn|mc-zero)(?=@|$)/, "other"],
  [/^wd(?=@|$)/, "words"],
  [/^ph(?=@|$)/, "phones"],
  // EXMARaLDA's categories for what is not verbal, for comments and for prosody, beside the verbal `ANN [v]`
  [/ \[(?:nv|nn|k|c|sup|akz)\]$/, "other"],
];

/** The files of a corpus have the same few names. */
const parsedNames = new Map<string, { readonly role?: Role; readonly affix: Affix }>();
const MOST_REMEMBERED = 5000;

/** The role that a name declares, if any, and what surrounds it. */
export function parseTierName(tierName: string): { readonly role?: Role; readonly affix: Affix } {
  if (parsedNames.size > MOST_REMEMBERED) parsedNames.clear();
  const parsed = parsedNames.get(tierName) ?? parse(tierName);
  parsedNames.set(tierName, parsed);
  return parsed;
}

function parse(tierName: string): { role?: Role; affix: Affix } {
  const name = tierName.normalize().trim();
  // In `SPEAKER - role` and `role@SPEAKER`, the speaker may be called anything, even Mas or Sana.
  const from = name.includes(" - ") ? name.lastIndexOf(" - ") : 0;
  const to = from === 0 && name.indexOf("@") > 0 ? name.indexOf("@") : name.length;
  const affix = { before: "", after: name.slice(to) };
  const marked = MARKERS.find(([marker]) => marker.test(name));
  if (marked) return { role: marked[1], affix };
  return roleBetween(name, from, to) ?? roleBetween(name, 0, from) ?? { affix };
}

function roleBetween(name: string, from: number, to: number): { role: Role; affix: Affix } | undefined {
  const parts = [...name.slice(from, to).matchAll(PART)];
  for (const { role, names } of ROLE_NAMES) {
    const part = parts.find(([text]) => names.has(text.toLowerCase()));
    if (part) return { role, affix: around(name, from + part.index, part[0].length) };
  }
  return undefined;
}

function around(name: string, index: number, length: number): Affix {
  return { before: name.slice(0, index), after: name.slice(index + length) };
}

/** What surrounds `base` in a name, in any letter case; undefined when `base` is no whole part of it. */
export function affixOf(tierName: string, base: string): Affix | undefined {
  const name = tierName.normalize().trim();
  const [lowered, wanted] = [name.toLowerCase(), base.normalize().trim().toLowerCase()];
  for (let at = wanted ? lowered.indexOf(wanted) : -1; at >= 0; at = lowered.indexOf(wanted, at + 1)) {
    const neighbours = [lowered.charAt(at - 1), lowered.charAt(at + wanted.length)];
    if (neighbours.every((character) => SEPARATORS.includes(character))) return around(name, at, wanted.length);
  }
  return undefined;
}

/** An affix without its separators. */
export function affixText({ before, after }: Affix): string {
  const bare = (text: string) => {
    const parts = [...text.matchAll(PART)];
    const last = parts.at(-1);
    return last ? text.slice(parts[0].index, last.index + last[0].length) : "";
  };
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
