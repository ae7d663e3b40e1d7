/** Praat on a virtual screen, worked as a person works it: by reading what is there, clicking on it and typing. */
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { expect, onTestFailed, onTestFinished } from "vitest";
import { testWith } from "../support/environment.js";
import { createUser, trustFlags } from "./support.js";

export const screenTest = testWith("praat", "Xvfb", "openbox", "xdotool", "import", "convert", "tesseract");

/** On a busy machine, a window can miss a click or a key that comes just as it opens. */
export const ON_SCREEN = { retry: 2, timeout: 240_000 };

const PATIENCE = { timeout: 60_000, interval: 200 };
/** Tesseract needs larger letters than a screen has. */
const ZOOM = 3;

function background(program, args, options) {
  const child = execa(program, args, { reject: false, ...options });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return child;
}

/** Starts Praat with the plugin installed and a first script. With `loudspeaker`, it plays into played.raw. */
export async function startPraat(script, { loudspeaker = true, prepare } = {}) {
  const user = createUser();
  await user.command("install", "praat");
  await prepare?.(user);
  if (loudspeaker) connectLoudspeaker(user);
  const screen = background("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]);
  const [display] = await once(screen.stdout, "data");
  const env = {
    ...user.env,
    DISPLAY: `:${Number(display)}`,
    XDG_RUNTIME_DIR: user.env.TMPDIR,
    PULSE_SERVER: `unix:${user.env.TMPDIR.replaceAll(" ", "")}/no-server`,
    GSETTINGS_BACKEND: "memory",
    OMP_THREAD_LIMIT: "1",
  };
  const run = execa({ env, timeout: PATIENCE.timeout / 3 });
  const xdotool = async (...args) => (await run("xdotool", args.map(String))).stdout;
  background("openbox", ["--sm-disable"], { env });
  await until("the window manager", () => xdotool("get_num_desktops"));
  const flags = await trustFlags();
  const praat = background("praat", [...flags, "--hide-picture", "--new-send", user.writeScript(script)], { env });
  let complaints = "";
  praat.stderr.on("data", (text) => {
    complaints += text;
  });
  onTestFailed(() => console.error(complaints));

  /** Tries until `look` gives something. A window can close or move at any moment. */
  async function until(message, look) {
    let found;
    const attempt = async () => {
      found = await look();
      return found;
    };
    await expect.poll(attempt, { ...PATIENCE, message }).toBeDefined();
    return found;
  }

  async function activate(name) {
    const [window] = (await xdotool("search", "--onlyvisible", "--name", name)).split("\n");
    await sleep(500);
    await xdotool("windowactivate", "--sync", window);
    return window;
  }

  /** Waits for a window, and gives it the keyboard. */
  const front = (name) => until(`a window "${name}"`, () => activate(name));

  /** The words on a window with their places. */
  async function wordsOn(window) {
    const image = user.path("screen.png");
    await run("import", ["-silent", "-window", window, image]);
    await run("convert", [image, "-colorspace", "gray", "-resize", `${ZOOM * 100}%`, "-threshold", "60%", image]);
    const { stdout } = await run("tesseract", [image, "-", "--psm", "11", "tsv"]);
    const rows = stdout.split("\n").map((line) => line.split("\t"));
    return rows
      .filter((row) => row[11]?.trim())
      .map(([, , , , , , left, top, width, height, , text]) => ({
        text,
        x: Math.round((Number(left) + width / 2) / ZOOM),
        y: Math.round((Number(top) + height / 2) / ZOOM),
      }));
  }

  /** Clicks the lowest place where a word stands in a window. */
  async function click(name, word) {
    const { window, x, y } = await until(`"${word}" in "${name}"`, async () => {
      const window = await activate(name);
      const place = (await wordsOn(window)).findLast(({ text }) => text.includes(word));
      return place && { window, ...place };
    });
    await xdotool("mousemove", "--window", window, x, y, "click", 1);
  }

  return {
    ...user,
    complaints: () => complaints,
    front,
    click,
    read: async (name) => (await wordsOn(await activate(name))).map(({ text }) => text).join(" "),
    async press(name, ...keys) {
      await front(name);
      await xdotool("key", "--delay", 100, ...keys);
    },
    /** Answers a file chooser. */
    async choose(name, path) {
      await front(name);
      // Its list of recent files takes no folder.
      await xdotool("key", "--delay", 500, "alt+Home", "ctrl+l", "ctrl+a");
      await xdotool("type", path);
      await sleep(500);
      await xdotool("key", "Return");
    },
    waitFor: (name) => expect.poll(() => existsSync(user.path(name)), { ...PATIENCE, message: name }).toBe(true),
    /** The Praat that runs under this home takes the script over. */
    send: (later) => background("praat", [...flags, "--send", user.writeScript(later)], { env }),
  };
}

function connectLoudspeaker({ path }) {
  writeFileSync(
    path(".asoundrc"),
    `pcm.!default { type file; slave.pcm null; file "${path("played.raw")}"; format raw }`,
  );
  const settings = "Audio.outputSoundSystem: ALSA via PortAudio\nAudio.maximumAsynchronicity: synchronous (nothing)\n";
  mkdirSync(path(".config/praat"), { recursive: true });
  for (const file of [".praat-dir/prefs5", ".config/praat/Preferences.txt"]) writeFileSync(path(file), settings);
}
