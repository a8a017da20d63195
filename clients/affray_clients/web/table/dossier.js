// One combatant in full: the sheet, and every rule's panel.

import { act, actOrAsk, openCommand } from "../forms/commands.js";
import { keysMarked, shortcutsAt, wholeSheet, withKeys } from "../forms/schema.js";
import { openEditor } from "../keeper/editing.js";
import { saveToRoster } from "../keeper/roster.js";
import { openRecruit } from "../keeper/sheets.js";
import { button, byId, h, ownWords, refill } from "../lib/dom.js";
import { newest } from "../lib/newest.js";
import { inWords, labelOf } from "../lib/words.js";
import { isKeeper, on, session } from "../wire/session.js";
import { bodyDiagram } from "./body.js";
import { actFor, actor, subject } from "./focus.js";
import { offerButton, offersFor } from "./offers.js";
import { revealLatest } from "./story.js";
import { closedSheet, described, meters, stamps, vitals, widgetsOf } from "./widgets.js";

const panel = byId("dossier");
/** @type {unknown[]} */
let drawnFrom = [];
let offeredFrom = "";
const offered = h("span", { class: "offers" });

const refreshOffers = newest(async (overtaken) => {
  const card = subject();
  const offers =
    card && isKeeper() && !session.past && !session.state.ended ? await offersFor(card, "dossier") : [];
  const from = JSON.stringify(offers);
  if (overtaken() || from === offeredFrom) return;
  offeredFrom = from;
  const buttons = offers.map((offer) => offerButton(offer, (command) => act(command).then(revealLatest)));
  refill(offered, buttons);
});

export function showDossier() {
  on("change", () => {
    const card = subject();
    refreshOffers();
    const from = [card, session.forms, actor()?.id, session.past];
    if (from.every((each, index) => each === drawnFrom[index])) return;
    // Another's buttons must not stand there until the answer comes.
    if (card?.id !== /** @type {Card | undefined} */ (drawnFrom[0])?.id) {
      offered.replaceChildren();
      offeredFrom = "";
    }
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

/** @param {Card & Data} card */
function dossier(card) {
  const sheet = card.sheet ?? {};
  const widgets = widgetsOf(card);
  const maps = widgets.filter((widget) => widget.kind === "body");
  const counters = session.forms.counters.filter((counter) => !counter.harm && counter.name in card);
  const scores = [
    ...widgets.flatMap((widget) => (widget.kind === "scores" ? widget.scores : [])),
    ...counters.map(({ name, label }) => [label, card[name]]),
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
      scores.map(([key, value]) => h("div", {}, h("dt", {}, key), h("dd", {}, value, caption(card, key)))),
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
        [...keysMarked(withKeys({}, "sheet"), "x-shown")].map(
          ([key, { "x-shown": label = "", "x-tap": tap }]) =>
            fact(label, tap && sheet[key] ? taps(card, sheet[key], tap) : inWords(sheet[key])),
        ),
        fact("Notes", sheet.notes && ownWords(sheet.notes)),
      ),
    ),
  );
}

/** The small print that a rule has for a figure. @param {Card} card @param {string | number} name */
function caption(card, name) {
  const all = widgetsOf(card).flatMap((widget) =>
    Object.entries(("captions" in widget && widget.captions) || {}),
  );
  return all.filter(([key]) => key === name).map(([, text]) => [" ", h("small", {}, text)]);
}

/** A button for each name in a table of the sheet. @param {Card} card @param {Data} figures @param {[string, string]} tap */
function taps(card, figures, [verb, key]) {
  const disabled = !session.forms.commands[verb] || Boolean(session.past);
  /** @param {string} name */
  async function send(name) {
    await actOrAsk({ do: verb, [key]: name }, card);
    revealLatest();
  }
  const buttons = Object.entries(figures).map(([name, figure]) =>
    button([name, " ", h("b", {}, figure), caption(card, name)], () => send(name), {
      title: `${labelOf(verb)} ${name}`,
      disabled,
    }),
  );
  return h("span", { class: "buttons small" }, buttons);
}

/** @param {Card} card */
function tools(card) {
  /** @param {Data} sheet */
  const edit = (sheet) => act({ do: "edit", who: card.id, sheet });
  return h(
    "div",
    { class: "buttons small tools" },
    card.id !== actor()?.id && button("Act as", () => actFor(card.id)),
    shortcutsAt("dossier").map(({ command }) => button(labelOf(command), () => openCommand(command, card))),
    button("Edit", () => openEditor(card), { "aria-keyshortcuts": "E" }),
    button(card.hidden ? "Reveal" : "Hide", () => edit({ hidden: !card.hidden }), { name: "hidden" }),
    card.sheet?.shown_as && button("Tell the name", () => edit({ shown_as: null })),
    button("Copy", () => openRecruit(wholeSheet(card))),
    button("To roster", () => saveToRoster(wholeSheet(card))),
    button("Remove", () => act({ do: "leave", who: card.id })),
    offered,
  );
}
