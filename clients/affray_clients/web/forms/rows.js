// Writing a row of one of the rules' tables, for this fight.

import { openForm } from "../lib/dialog.js";
import { button } from "../lib/dom.js";
import { capitalized } from "../lib/words.js";
import { send, session } from "../wire/session.js";
import { fields } from "./fields.js";
import { rowNamed, without } from "./schema.js";

/** Opens the row that an input names, or a new one, and then has the input name it. @param {string} table @param {HTMLInputElement} input */
export function rowButton(table, input) {
  const { noun, schema } = session.forms.tables[table] ?? {};
  if (!schema) return null;

  function open() {
    const name = input.value.trim();
    const row = rowNamed(table, name) ?? (name ? { name } : {});
    const inputs = fields(without(schema ?? {}, ["id", "aliases"]), row);
    openForm(capitalized(noun), inputs.node, "Keep it", () => save(row, inputs.read()), "large");
  }
  /** A cell that is left out would stay as it was. @param {Data} before @param {Data} row */
  async function save(before, row) {
    const cleared = Object.fromEntries(Object.keys(before).map((key) => [key, null]));
    await send({ do: "rules", tables: { [table]: [{ ...cleared, ...row }] } });
    input.value = row.name;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return button("define", open, { class: "quiet", "aria-label": `Define this ${noun}` });
}
