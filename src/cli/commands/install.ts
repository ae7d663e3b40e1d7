import { Argument, type Command } from "commander";

type Change = (place: { readonly dir?: string }) => Promise<string>;

const HOSTS: Record<string, () => Promise<{ install: Change; uninstall: Change }>> = {
  praat: async () => {
    const { installPraat, uninstallPraat } = await import("../../hosts/praat/install.js");
    return { install: installPraat, uninstall: uninstallPraat };
  },
  elan: async () => {
    const { installElan, uninstallElan } = await import("../../hosts/elan/install.js");
    return { install: installElan, uninstall: uninstallElan };
  },
};

const DESCRIPTIONS = {
  install: "put the Praat plugin or the ELAN recognizer in place, or upgrade it",
  uninstall: "remove the Praat plugin or the ELAN recognizer",
};

export function declareInstall(program: Command): void {
  for (const change of ["install", "uninstall"] as const) {
    program
      .command(change)
      .description(DESCRIPTIONS[change])
      .addArgument(new Argument("<HOST>", "the program").choices(Object.keys(HOSTS)))
      .option("--dir <DIR>", "Praat's preferences folder, or ELAN's own folder (default: the usual places)")
      .addHelpText("after", `\nExample:\n  3pro ${change} praat`)
      .action(async (host: string, place: { dir?: string }) =>
        console.error(await (await HOSTS[host]())[change](place)),
      );
  }
}
