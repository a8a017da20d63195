// Sheets that the Keeper keeps from one fight to the next.

import { openDialog } from "../lib/dialog.js";
import { button, h, refill } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { request, send } from "../wire/session.js";
import { synopsis } from "./sheets.js";

/** @param {Data} sheet */
export async function saveToRoster(sheet) {
  await request("roster", { save: sheet });
  toast(`${sheet.name} is in the roster.`);
}

export async function openRoster() {
  const list = h("ul", { class: "records" });
  /** @param {Data} [change] */
  async function draw(change) {
    const { sheets } = await request("roster", change);
    const empty = h("li", { class: "help" }, "Nobody yet. “To roster” in a dossier puts a sheet here.");
    refill(list, sheets.length ? sheets.map(record) : empty);
  }
  /** @param {Data} sheet */
  function record(sheet) {
    const count = h("input", { type: "number", min: 1, value: 1, "aria-label": `How many of ${sheet.name}` });
    async function add() {
      await send({ do: "join", sheet: { ...sheet, count: Number(count.value) } });
      toast(`Added ${sheet.name}.`);
    }
    async function forget() {
      await draw({ remove: sheet.name });
      toast(
        `${sheet.name} is out of the roster. `,
        button("Put back", () => draw({ save: sheet })),
      );
    }
    const buttons = h(
      "div",
      { class: "buttons small" },
      count,
      button("Add", add),
      button("Forget", forget, { class: "quiet" }),
    );
    return h("li", {}, h("div", { class: "heading" }, h("h3", {}, sheet.name), buttons), synopsis(sheet));
  }
  await draw();
  openDialog("Roster", list, "large");
}
