/** The buttons that undo and save, and what the user is told about saving. */

import { counted } from "../../common/text-table.js";
import type { Content } from "./content.js";
import { button, html } from "./dom.js";
import type { History } from "./history.js";
import type { Commands } from "./keys.js";
import { save } from "./saving.js";

export class Editing {
  readonly element: HTMLElement;
  private readonly content: Content;
  private readonly history: History;
  private readonly buttons: Readonly<Record<"undo" | "redo" | "save", HTMLButtonElement>>;
  private readonly status = html("div", { role: "status" });

  constructor(content: Content, history: History, commands: Commands) {
    this.content = content;
    this.history = history;
    this.buttons = {
      save: button({ class: "primary" }, commands.save, "Save corrections"),
      undo: button({}, commands.undo, "Undo"),
      redo: button({}, commands.redo, "Redo"),
    };
    this.element = html("div", { class: "editing" }, html("div", {}, ...Object.values(this.buttons)), this.status);
  }

  refresh(): void {
    const { canUndo, canRedo, corrected, unsaved, isKept } = this.history;
    this.buttons.undo.disabled = !canUndo;
    this.buttons.redo.disabled = !canRedo;
    this.buttons.save.disabled = corrected.length === 0;
    const risk = isKept ? "" : " This browser will not keep them if you leave.";
    this.status.textContent = unsaved.length > 0 ? `${counted(unsaved.length, "unsaved change")}.${risk}` : "";
  }

  async save(): Promise<void> {
    if (this.history.corrected.length === 0) return;
    const message = await save(this.content, this.history.corrected);
    this.history.markSaved();
    this.status.replaceChildren(...message);
  }
}
