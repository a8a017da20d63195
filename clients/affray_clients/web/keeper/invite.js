// Getting people in, and keeping others out.

import { openDialog, openForm } from "../lib/dialog.js";
import { button, fill, h, refill, svg } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { randomId } from "../wire/connection.js";
import { cards, on, PLAYERS_SIDE, request, session } from "../wire/session.js";

const LINKS = { player: "Players", watcher: "Shared display", keeper: "Keeper" };
const QUIET_ZONE = 4;

export async function openInvite() {
  const links = h("div", { class: "invite" });
  const seats = h("ul", { class: "records" });

  /** @param {Data} found */
  function drawLinks(found) {
    const boxes = Object.entries(LINKS).map(([role, label]) => {
      const replace = button("Replace", () => confirmReplacing(role, label, drawLinks), {
        class: "quiet",
        "aria-label": `Replace the link: ${label}`,
      });
      // Players look at this screen for the QR code, so the Keeper's own link is masked.
      return copyable(label, found[role], role === "keeper" ? "password" : "text", replace);
    });
    fill(links, found.loopback && loopbackWarning(found.lan_command), qrCode(found.qr), h("div", {}, boxes));
  }

  let drawnFrom = "";
  function drawSeats() {
    const party = cards().filter((card) => card.side === PLAYERS_SIDE);
    const from = JSON.stringify([party.map((card) => card.name), session.claimed]);
    if (from === drawnFrom) return;
    drawnFrom = from;
    const rows = party.map(({ id, name }) => {
      const free = button("Free the seat", () => request("free_seat", { who: id }), {
        "aria-label": `Free the seat of ${name}`,
      });
      return h(
        "li",
        { class: "heading small" },
        h("b", {}, name),
        session.claimed.includes(id) ? free : h("small", {}, "not taken"),
      );
    });
    refill(seats, rows);
  }

  drawLinks(await request("links"));
  drawSeats();
  openDialog("Invite", [links, h("h3", { class: "label" }, "Seats"), seats], "large").addEventListener(
    "close",
    on("change", drawSeats),
  );
}

/** @param {string} role @param {string} label @param {(links: Data) => void} then */
function confirmReplacing(role, label, then) {
  const warning = h("p", {}, `${label}: the old link stops working, and whoever is using it is turned away.`);
  // The page makes the Keeper's token, so that a reply that is lost does not lock them out.
  const token = role === "keeper" ? randomId() : undefined;
  openForm("Replace the link", warning, "Replace it", async () => {
    const links = await request("replace_link", { role, token }).catch((refusal) => {
      if (token && ["unauthorized", "revoked"].includes(refusal.code)) location.hash = token;
      throw refusal;
    });
    if (role === "keeper") location.hash = new URL(links.keeper).hash;
    then(links);
  });
}

/** @param {string} command */
function loopbackWarning(command) {
  const text = "No phone can join yet: the server listens only to this computer.";
  return h(
    "div",
    { class: "caution" },
    h("p", {}, text),
    command && copyable("Stop it and start it again with", command, "text"),
  );
}

/** @param {string} label @param {string} value @param {string} type @param {Child} [extra] */
function copyable(label, value, type, extra) {
  const input = h("input", {
    readonly: true,
    value,
    type,
    autocomplete: "off",
    onfocus: () => input.select(),
  });
  // The newer clipboard interface is missing on plain HTTP.
  function copy() {
    input.type = "text";
    input.select();
    toast(document.execCommand("copy") ? "Copied." : "The browser would not copy it.");
    input.type = type;
  }
  return h(
    "div",
    { class: "adding" },
    h("label", { class: "field" }, label, input),
    button("Copy", copy, { "aria-label": `Copy: ${label}` }),
    extra,
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const d = rows
    .flatMap((row, y) => [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "The players’ QR code" },
    svg("path", { d }),
  );
}
