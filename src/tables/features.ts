/** The measurements of one recording, as a table. */

import { UsageError } from "../common/errors.js";
import { flagOf, givenKeys } from "../common/option-table.js";
import { rounded } from "../common/rounding.js";
import { frameTable } from "../detection/frames.js";
import { type DetectOptions, METHOD_OPTIONS } from "../detection/options.js";
import { loadRecording } from "../detection/recording.js";
import type { Source } from "../detection/types.js";
import { checkDestination } from "../files/destination.js";
import { filesOf } from "../files/inputs.js";
import { withOneSource } from "../files/one-source.js";
import type { InputOptions } from "../files/options.js";
import { type Table, tableFormatOf, writeTable } from "../files/table.js";
import { checkFeatureOptions, type FeatureOptions } from "../supervised/options.js";
import type { FeatureSetName } from "../supervised/systems.js";
import { TABLE } from "./table-kind.js";

export type FeatureTableOptions = DetectOptions &
  InputOptions &
  FeatureOptions & { readonly table?: string; readonly replace?: boolean };

/** Writes one row per frame or, with `features`, one per unit. */
export async function writeFeatures(path: string, { table = "-", ...options }: FeatureTableOptions): Promise<void> {
  tableFormatOf(table);
  checkFeatureOptions(options);
  const [ignored] = options.features ? givenKeys(METHOD_OPTIONS, options) : [];
  if (ignored)
    throw new UsageError(`${flagOf(ignored)} shapes only the frames' surprisal. Leave it or --features out.`);

  await withOneSource(path, options, async (source, input) => {
    const destination = {
      path: table,
      kind: TABLE,
      replace: options.replace,
      sources: filesOf([input], options.model),
    };
    checkDestination(destination);
    const { features } = options;
    await writeTable(
      destination,
      await (features ? units(input.path, source, { ...options, features }) : frames(source, options)),
    );
  });
}

async function frames(source: Source, options: DetectOptions): Promise<Table> {
  const { time, f0, energy, tilt, surprisal } = await frameTable(source, options);
  function* rows() {
    for (let i = 0; i < time.length; i++) {
      // Energy spans many powers of ten, so it keeps significant digits and not decimals.
      yield [
        rounded(time[i], 6),
        rounded(f0[i], 2),
        Number(energy[i].toPrecision(6)),
        rounded(tilt[i], 4),
        rounded(surprisal[i], 4),
      ];
    }
  }
  return { columns: ["time", "f0", "energy", "tilt", "surprisal"], rows: rows() };
}

async function units(
  file: string,
  source: Source,
  options: FeatureTableOptions & { features: FeatureSetName },
): Promise<Table> {
  const { featureTable } = await import("../supervised/index.js");
  const { voices } = await loadRecording(source, options);
  const tables = voices.map((voice) => featureTable(voice, options));
  const rows = voices.flatMap(({ speaker, channel }, i) =>
    tables[i].rows.map((row) => [file, speaker?.tier.name ?? `channel ${channel}`, ...row]),
  );
  return { columns: ["file", "tier", ...tables[0].columns], rows };
}
