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
    const input = h("input", { type: "checkbox", checked: was, onchange: () => choose(rule, input.checked) });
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

  /** Those that are on, or would be if their needs were met. */
  const wanted = new Set([...inForce, ...session.forms.dormant]);

  /** Shows what the server will do: a rival goes off, and a rule goes off and on with its needs. @param {Rule} chosen @param {boolean} on */
  function choose(chosen, on) {
    const rivals = all.filter(({ rule }) => on && chosen.role && rule.role === chosen.role);
    for (const { rule } of rivals) wanted.delete(rule.name);
    if (on) wanted.add(chosen.name);
    else wanted.delete(chosen.name);
    const kept = new Set(all.map(({ rule }) => rule).filter((rule) => wanted.has(rule.name)));
    const isMet = (/** @type {string} */ need) => [...kept].some((rule) => rule.meets.includes(need));
    const unmet = () => [...kept].find((rule) => rule !== chosen && !rule.needs.every(isMet));
    for (let rule = unmet(); rule; rule = unmet()) kept.delete(rule);
    for (const { rule, input } of all) input.checked = kept.has(rule);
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
  const named = (/** @type {typeof all} */ some) => some.map((each) => each.rule.name);
  return {
    node: h(
      "ul",
      { class: "rules" },
      all.map((each) => each.node),
    ),
    read: () => ({
      with: named(all.filter((each) => each.input.checked && !each.was)),
      without: [...named(all.filter((each) => each.was && !wanted.has(each.rule.name))), ...missing],
      set: Object.fromEntries(all.filter((each) => each.input.checked).flatMap(changedOptions)),
    }),
  };
}
