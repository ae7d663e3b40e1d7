/** A detection as a table for statistics, with one row for each unit. docs/table.md defines the columns. */
import { annotationsOn, onWords, withLabels } from "../annotation/reference.js";
import { MissingTierError, speakersTierNamed } from "../annotation/tier-lookup.js";
import { rounded } from "../common/rounding.js";
import { splitWhere } from "../common/split-where.js";
import type { DetectOptions } from "../detection/options.js";
import { outputColumns } from "../detection/outputs.js";
import type { DetectedTier, DetectedUnit, Detection } from "../detection/types.js";
import { speakerNameOf } from "../files/speaker-name.js";
import type { Cell, Row, Table } from "../files/table.js";
import { type Acoustics, measureUnits, type UnitMeasurements } from "../speech/measurements.js";
import { markRow, UNIT_COLUMNS } from "./mark-table.js";
import type { TableOptions } from "./options.js";

/** One voice's cell, by the unit and its index. */
type Column = (unit: DetectedUnit, index: number) => Cell;
type Columns = Record<string, Column>;

const to = (decimals: number, value: number | undefined) => (value === undefined ? value : rounded(value, decimals));
const milliseconds = (seconds: number | undefined) => to(1, seconds && 1000 * seconds);

const ACOUSTICS: Record<string, (measured: Acoustics) => Cell> = {
  duration_ms: ({ duration }) => milliseconds(duration),
  f0_mean_hz: ({ f0Mean }) => to(1, f0Mean),
  f0_max_hz: ({ f0Max }) => to(1, f0Max),
  f0_min_hz: ({ f0Min }) => to(1, f0Min),
  f0_range_st: ({ f0Range }) => to(2, f0Range),
  f0_mean_re_speaker_st: ({ f0MeanRelative }) => to(2, f0MeanRelative),
  f0_max_re_speaker_st: ({ f0MaxRelative }) => to(2, f0MaxRelative),
  intensity_db: ({ intensity }) => to(2, intensity),
  intensity_re_speaker_db: ({ intensityRelative }) => to(2, intensityRelative),
  tilt_db: ({ tilt }) => to(2, tilt),
};

const MEASUREMENTS: Record<string, (measured: UnitMeasurements) => Cell> = {
  pause_before_ms: ({ pauseBefore }) => milliseconds(pauseBefore),
  pause_after_ms: ({ pauseAfter }) => milliseconds(pauseAfter),
  ...ACOUSTICS,
  vowel_start: ({ vowel }) => to(6, vowel?.start),
  vowel_end: ({ vowel }) => to(6, vowel?.end),
  ...Object.fromEntries(
    Object.entries(ACOUSTICS).map(([name, cellOf]) => [
      `vowel_${name}`,
      ({ vowel }: UnitMeasurements) => vowel && cellOf(vowel),
    ]),
  ),
};

const KNOWN_COLUMNS = new Set([
  ...UNIT_COLUMNS,
  ...Object.keys({ ...outputColumns({ boundaries: true }), ...MEASUREMENTS }),
  ...["level", "speaker", "utterance_position", "utterance_length", "phrase", "phrase_position", "phrase_length"],
  // The shares, as version 0.1 named them.
  ...["duration", "loudness", "rise", "fall", "contrast", "surprisal", "position", "baseline", "energy", "f0", "tilt"],
]);

/** Whether 3PRO writes such a column, or the user must have added it. */
export function isUnitColumn(name: string): boolean {
  return KNOWN_COLUMNS.has(name) || /^(?:share|label)_/.test(name);
}

/** A tier that the file lacks gives no column, as part of a corpus may be without it. */
export function unitTable(file: string, detection: Detection, options: DetectOptions & TableOptions): Table {
  const { tiers } = detection;
  const hasLevels = options.levels === 3 || tiers.some(({ units }) => units.some(({ level }) => level === 1));
  const columnsByTier = tiers.map(
    (tier): Columns => ({
      ...mapValues(outputColumns(options), (cellOf) => (unit) => to(6, cellOf(unit))),
      ...(hasLevels && { level: ({ level }) => level }),
      ...placeColumns(file, tier),
      ...measurementColumns(tier),
      ...Object.fromEntries(tier.cues.map((cue, i): [string, Column] => [`share_${cue}`, (u) => to(6, u.shares[i])])),
      ...Object.fromEntries((options.column ?? []).flatMap((name) => labelColumn(name, tier, detection))),
    }),
  );
  const columns = [...new Set([...UNIT_COLUMNS, ...columnsByTier.flatMap(Object.keys)])];
  function* rows(): Generator<Row> {
    for (const [t, tier] of tiers.entries()) {
      const further = columns.slice(UNIT_COLUMNS.length).map((name): Column | undefined => columnsByTier[t][name]);
      for (const [i, unit] of tier.units.entries()) {
        yield markRow(file, tier, unit).concat(further.map((cellOf) => cellOf?.(unit, i)));
      }
    }
  }
  return { columns, rows: { [Symbol.iterator]: rows } };
}

function placeColumns(file: string, { voice, units }: DetectedTier): Columns {
  const speaker = speakerNameOf(voice.speaker, file) || undefined;
  const placeIn = (group: "utterance" | "phrase"): Columns => {
    const groups = splitWhere(units, (unit, next) => unit[group] !== next[group]);
    const positions = groups.flatMap((members) => members.map((_, i) => i + 1));
    const lengths = groups.flatMap((members) => members.map(() => members.length));
    return { [`${group}_position`]: (_, i) => positions[i], [`${group}_length`]: (_, i) => lengths[i] };
  };
  return {
    speaker: () => speaker,
    ...placeIn("utterance"),
    ...(units[0]?.phrase !== undefined && { phrase: ({ phrase }) => phrase, ...placeIn("phrase") }),
  };
}

function measurementColumns({ voice, units }: DetectedTier): Columns {
  const measured = measureUnits(voice, units);
  return mapValues(MEASUREMENTS, (cellOf) => (_, i) => cellOf(measured[i]));
}

function labelColumn(name: string, { voice, units }: DetectedTier, { recording }: Detection): [string, Column][] {
  try {
    const tier = speakersTierNamed(recording.source.document?.tiers ?? [], name, voice.speaker);
    const labelled = tier && withLabels(onWords(tier, units), Boolean);
    const labelsOf = (unit: DetectedUnit) => (labelled ? annotationsOn(labelled, unit) : []).map(({ label }) => label);
    return [[`label_${name}`, (unit) => labelsOf(unit).join(" ") || undefined]];
  } catch (error) {
    if (error instanceof MissingTierError) return [];
    throw error;
  }
}

/** Throws for a tier that no input had, which is a slip of the pen. */
export function requireLabelColumns({ columns }: Table, { column = [] }: TableOptions): void {
  const missing = column.find((name) => !columns.includes(`label_${name}`));
  if (missing) throw new MissingTierError(`No input has a tier "${missing}" for --column. Check its name.`);
}

function mapValues<T>(record: Record<string, T>, columnOf: (value: T) => Column): Columns {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, columnOf(value)]));
}
