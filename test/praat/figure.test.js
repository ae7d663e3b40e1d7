import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arrangeLabels, widthOf } from "../../src/hosts/praat/figure/labels.js";
import { breakIntoRows } from "../../src/hosts/praat/figure/layout.js";
import { testWith } from "../support/environment.js";
import { createUser, detect, OPEN_EXAMPLE, PLUGIN, runScript, WAV } from "./support.js";

const praatTest = testWith("praat");
const draw = (from = 0, to = 0, options = "(as last detected)") =>
  runScript(join(PLUGIN, "draw.praat"), from, to, "yes", options);

/** The texts in the picture that a script leaves, with Praat's style marks. */
async function pictureAfter(script) {
  const user = createUser();
  const info = await user.run(`${script}\nSave as praat picture file: "figure.prapic"`);
  return { info, text: readFileSync(user.path("figure.prapic"), "utf8") };
}

describe("Draw prominence", () => {
  praatTest("draws the waveform of a turn that lies on the other channel", async () => {
    const waveformOf = async (formula) => {
      const { text } = await pictureAfter(`${OPEN_EXAMPLE}
        selectObject: sound
        stereo = Convert to stereo
        Formula: "if ${formula} then self else 0 fi"
        plusObject: grid
        ${draw(2.8, 5.1)}`);
      return new Set(text.split(/\s+/)).size;
    };
    // A flat line has one value, and a waveform thousands.
    expect(await waveformOf("(row = 2) = (x > 2.7 and x < 5.15)")).toBeGreaterThan(0.8 * (await waveformOf("row = 1")));
  });

  praatTest("shows the words of the time range, and leaves the objects and the font as they were", async () => {
    const { text } = await pictureAfter(`${OPEN_EXAMPLE}
      plusObject: sound
      Helvetica
      Font size: 14
      ${draw(0, 2.6)}
      assert numberOfSelected () = 2
      select all
      assert numberOfSelected () = 2
      picture$ = Picture info
      assert extractWord$ (picture$, "Font:") = "Helvetica" and extractNumber (picture$, "Font size:") = 14`);
    for (const expected of ["##yellow#", "bought", "%Y(%t)", "Time (s)", "threshold"]) expect(text).toContain(expected);
    expect(text).not.toContain("sister");
  });

  praatTest("shows the user's corrections, and labels as text", async () => {
    const { text } = await pictureAfter(`${OPEN_EXAMPLE}
      Set interval text: 1, 2, "50% '" + "pi' ""a_b""" + newline$ + "x"
      plusObject: sound
      ${detect()}
      Set interval text: 6, 3, "P"
      Set interval text: 6, 4, "p"
      Set interval text: 6, 5, "0"
      Set interval text: 6, 6, "0"
      plusObject: sound
      ${draw()}`);
    for (const expected of ["##bought#", "%%a%", `50\\%  'pi' "a\\_ b" x`]) expect(text).toContain(expected);
    expect(text).not.toContain("##yellow#");
  });

  praatTest("keeps the corrections after a second detection, unless the new tier is named", async () => {
    const twice = `${OPEN_EXAMPLE}
      plusObject: sound
      ${detect()}
      Set interval text: 6, 3, "P"
      plusObject: sound
      ${detect()}
      plusObject: sound`;
    const { info, text } = await pictureAfter(`${twice}\n${draw()}`);
    expect(text).toContain("##bought#");
    expect(info).toContain('Tier "prominence" is used');
    expect((await pictureAfter(`${twice}\n${draw(0, 0, "--output-tier prominence-2")}`)).text).not.toContain(
      "##bought#",
    );
  });

  praatTest("shows the newest detection with its own settings, when none was corrected", async () => {
    const { text } = await pictureAfter(`${OPEN_EXAMPLE}
      plusObject: sound
      ${detect({ threshold: 0.0001 })}
      plusObject: sound
      ${detect({ method: "3PRO", mark: "focus" })}
      plusObject: sound
      ${draw()}`);
    expect(text.match(/##\w+#/g)).toHaveLength(3);
    expect(text).not.toContain("probability");
  });

  praatTest("draws a page of a LongSound alone, and says that more is left", async () => {
    const { info, text } = await pictureAfter(`
      for i to 5
        Read from file: "${WAV}"
      endfor
      select all
      Concatenate
      Save as WAV file: "long.wav"
      Open long sound file: "long.wav"
      ${draw(0, 0, "--method 3pro")}`);
    expect(info).toContain("first 30 s");
    expect(text).toContain("surprisal");
    expect(text).not.toContain("probability");
  });

  praatTest("draws silence, and refuses a range outside the sound", async () => {
    const silence = 'Create Sound from formula: "s", 1, 5, 6, 8000, "0"';
    expect((await pictureAfter(`${silence}\n${draw()}`)).text).toContain("Time (s)");
    expect((await createUser().attempt(`${silence}\n${draw(1, 2)}`)).stderr).toContain("runs from 5 to 6 s");
  });
});

describe("the figure's layout", () => {
  const word = fc.record({
    text: fc.stringMatching(/^[a-z]{1,8}$/),
    length: fc.integer({ min: 3, max: 50 }),
    level: fc.nat(2),
  });

  test("never lets labels touch or leave the row", () => {
    const property = fc.property(fc.array(word, { maxLength: 11 }), (words) => {
      let right = 0;
      const labels = words.map((each) => {
        right += each.length / 100;
        return { ...each, left: right - each.length / 100, right };
      });
      const lines = arrangeLabels(labels, 6, 6.5);
      expect(lines.flat()).toHaveLength(labels.length);
      for (const line of lines) {
        const edges = line.flatMap(({ text, centre }) => [-0.5, 0.5].map((side) => centre + side * widthOf(text, 6)));
        for (const [i, edge] of [...edges, 6.5].entries()) expect(edge).toBeGreaterThan((edges[i - 1] ?? 0) - 1e-9);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test("breaks sixty words into rows between words", () => {
    const words = Array.from({ length: 60 }, (_, i) => ({ start: i * 0.35, end: (i + 1) * 0.35, label: "word" }));
    const rows = breakIntoRows({ start: 0, end: 21 }, words);
    expect(rows.length).toBeGreaterThan(3);
    for (const { start } of rows) expect(words.map((each) => each.start)).toContain(start);
  });
});
