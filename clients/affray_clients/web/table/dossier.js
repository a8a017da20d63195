// One combatant in full: the sheet, and every rule's panel.

import { act, actOrAsk, openCommand } from "../forms/commands.js";
import { characteristics } from "../forms/suggestions.js";
import { openEditor } from "../keeper/editing.js";
import { saveToRoster } from "../keeper/roster.js";
import { openRecruit } from "../keeper/sheets.js";
import { button, byId, h, ownWords, refill } from "../lib/dom.js";
import { inWords } from "../lib/words.js";
import { isKeeper, on, session } from "../wire/session.js";
import { bodyDiagram } from "./body.js";
import { actFor, actor, subject } from "./focus.js";
import { revealLatest } from "./story.js";
import { closedSheet, described, meters, stamps, vitals, widgetsOf } from "./widgets.js";

const panel = byId("dossier");
/** @type {unknown[]} */
let drawnFrom = [];

export function showDossier() {
  on("change", () => {
    const card = subject();
    const from = [card, session.forms, actor()?.id, session.past];
    if (from.every((each, index) => each === drawnFrom[index])) return;
    drawnFrom = from;
    panel.hidden = !card;
    if (card)
      refill(
        panel,
        h("h2", {}, "Dossier"),
        card.sheet ? dossier(card) : h("div", { class: "leaf" }, closedSheet()),
      );
  });
}

/** @param {Card} card */
function dossier(card) {
  const sheet = card.sheet ?? {};
  const widgets = widgetsOf(card);
  const maps = widgets.filter((widget) => widget.kind === "body");
  const scores = [
    ...characteristics().map(([key, usual]) => [key, sheet[key] ?? usual]),
    ["san", card.san],
    ["mp", card.mp],
  ];
  const aside = [card.side, sheet.shown_as && `shown as “${sheet.shown_as}”`].filter(Boolean).join(", ");
  /** @param {string} label @param {Child} value */
  const fact = (label, value) => value && [h("dt", {}, label), h("dd", {}, value)];
  return h(
    "div",
    { class: "leaf", "data-health": card.health },
    h("div", { class: "heading" }, h("h3", {}, card.name), h("small", {}, aside), stamps(card)),

    isKeeper() && !session.past && tools(card),
    h(
      "dl",
      { class: "scores" },
      scores.map(([key, value]) => h("div", {}, h("dt", {}, key), h("dd", {}, value))),
    ),
    maps.length > 0 && bodyDiagram(maps),
    h(
      "div",
      { class: "particulars" },
      h("div", { class: "facts" }, vitals(card), meters(card)),
      h(
        "dl",
        {},
        widgets.map(described),
        fact("In hand", inWords(sheet.hands)),
        fact("Skills", sheet.skills && skills(card, sheet.skills)),
        fact("SAN loss", sheet.san_loss),
        fact("Notes", sheet.notes && ownWords(sheet.notes)),
      ),
    ),
  );
}

/** A tap on a skill rolls it. @param {Card} card @param {Record<string, number>} chances */
function skills(card, chances) {
  const disabled = !session.forms.commands.check || Boolean(session.past);
  /** @param {string} skill */
  async function roll(skill) {
    await actOrAsk({ do: "check", skill }, card);
    revealLatest();
  }
  const rolls = Object.entries(chances).map(([skill, chance]) =>
    button([skill, " ", h("b", {}, chance)], () => roll(skill), {
      title: `Roll ${skill}`,
      disabled,
    }),
  );
  return h("span", { class: "buttons small" }, rolls);
}

/** @param {Card} card */
function tools(card) {
  /** @param {Data} sheet */
  const edit = (sheet) => act({ do: "edit", who: card.id, sheet });
  return h(
    "div",
    { class: "buttons small tools" },
    card.id !== actor()?.id && button("Act as", () => actFor(card.id)),
    session.forms.commands.adjust && button("Adjust", () => openCommand("adjust", card)),
    button("Edit", () => openEditor(card), { "aria-keyshortcuts": "E" }),
    button(card.hidden ? "Reveal" : "Hide", () => edit({ hidden: !card.hidden }), { name: "hidden" }),
    card.sheet?.shown_as && button("Tell the name", () => edit({ shown_as: null })),
    button("Copy", () => openRecruit(card.sheet)),
    button("To roster", () => saveToRoster(card.sheet ?? {})),
    button("Remove", () => act({ do: "leave", who: card.id })),
  );
}
