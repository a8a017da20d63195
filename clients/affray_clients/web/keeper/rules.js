// Switching rules and setting their options: for real, or to see what would come of it.

import { fields } from "../forms/fields.js";
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { capitalized, spaced } from "../lib/words.js";
import { send, session } from "../wire/session.js";
import { changedKeys } from "./sheets.js";

export function openRules() {
  const rules = rulesControl();
  const help = h("p", { class: "help" }, "A change takes hold at once, and everyone sees it in the story.");
  openForm(
    "House rules",
    [help, rules.node],
    "Change the rules",
    () => send({ do: "rules", ...rules.read() }),
    "large",
  );
}

/** It reads as the difference from the rules in force: `with`, `without` and `set`. @returns {Control} */
export function rulesControl() {
  const { rules: inForce, options } = session.state;
  const all = session.forms.rules.map((rule) => {
    const was = inForce.includes(rule.name);
    const input = h("input", { type: "checkbox", checked: was, onchange: () => settle(rule, input.checked) });
    const set = options[rule.name] ?? {};
    const settings = fields(rule.options, set);
    const needs = rule.needs.length > 0 && ` Needs ${rule.needs.map(spaced).join(", ")}.`;
    const words = h(
      "span",
      {},
      h("b", {}, capitalized(spaced(rule.name))),
      " ",
      h("cite", {}, rule.role),
      " ",
      h("small", {}, rule.summary, needs),
    );
    const node = h("li", {}, h("label", { class: "tick" }, input, words), settings.node);
    return { rule, was, input, set, settings, node };
  });

  /** Shows what the server will do: a rival goes off, and so does whatever needed it. @param {Rule} rule @param {boolean} on */
  function settle(rule, on) {
    for (const other of all.filter((each) => each.input.checked && each.rule !== rule)) {
      if (on ? rule.role && other.rule.role === rule.role : other.rule.needs.includes(rule.name)) {
        other.input.checked = false;
        settle(other.rule, false);
      }
    }
  }

  /** @param {(typeof all)[0]} each */
  function changedOptions({ rule, set, settings }) {
    const now = settings.read();
    const changed = changedKeys(set, now);
    return Object.entries(rule.options.properties ?? {})
      .filter(([key]) => changed.includes(key))
      .map(([key, schema]) => [`${rule.name}.${key}`, now[key] ?? schema.default]);
  }

  const missing = inForce.filter((name) => !all.some((each) => each.rule.name === name));
  const switched = (/** @type {boolean} */ on) =>
    all.filter((each) => each.input.checked === on && each.was !== on).map((each) => each.rule.name);
  return {
    node: h(
      "ul",
      { class: "rules" },
      all.map((each) => each.node),
    ),
    read: () => ({
      with: switched(true),
      without: [...switched(false), ...missing],
      set: Object.fromEntries(all.filter((each) => each.input.checked).flatMap(changedOptions)),
    }),
  };
}
