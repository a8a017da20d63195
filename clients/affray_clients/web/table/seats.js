// A player's first screen: which investigator are you?

import { button, byId, h, refill } from "../lib/dom.js";
import { cardOf, cards, claimSeat, on, PLAYERS_SIDE, session } from "../wire/session.js";

const AWAY =
  "Your investigator is out of sight for now, and your seat is kept. If they have left for good, take another.";

const panel = byId("seats");
let drawnFrom = "";

export function showSeats() {
  on("change", () => {
    panel.hidden = session.role !== "player" || Boolean(cardOf(session.seat));
    const party = cards().filter((card) => card.side === PLAYERS_SIDE);
    const from = JSON.stringify([party.map((card) => card.name), session.claimed, session.seat]);
    if (panel.hidden || from === drawnFrom) return;
    drawnFrom = from;
    const seats = party.map(({ id, name }) => {
      const taken = session.claimed.includes(id);
      return button([name, taken && [" ", h("small", {}, "taken")]], () => claimSeat(id), {
        disabled: taken,
      });
    });
    const welcome = party.length ? "Who are you tonight?" : "The Keeper has not added any investigators yet.";
    const help = session.seat ? AWAY : welcome;
    refill(
      panel,
      h("h2", {}, session.seat ? "Out of sight" : "Take a seat"),
      h("div", { class: "leaf" }, h("p", { class: "help" }, help), seats),
    );
  });
}
