// This fight, the next one, and those before.

import { form, openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { downloadButtons } from "../table/downloads.js";
import { request, send, session } from "../wire/session.js";

export async function openFights() {
  const fights = await request("fights");
  const { title, ended } = session.state;
  /** @param {Data} change */
  const change = (change) => send({ do: "fight", ...change }).then(() => dialog.close());

  const name = h("input", { value: title, required: true });
  const close = button(ended ? "Reopen the fight" : "End the fight", () => change({ ended: !ended }));
  const thisOne = form(
    h("label", { class: "field" }, "Title", name),
    "Rename",
    () => change({ title: name.value }),
    { buttons: close },
  );

  const nextName = h("input", { required: true });
  const party = h("input", { type: "checkbox", checked: true });
  const carry = "Bring the party, with their wounds and ammunition. This fight ends, and everyone follows.";
  const next = form(
    [
      h("label", { class: "field" }, "Title of the next fight", nextName),
      h("label", { class: "tick" }, party, carry),
    ],
    "Start it",
    async () =>
      location.assign((await request("new_fight", { title: nextName.value, party: party.checked })).link),
  );

  const records = fights.map((/** @type {Data} */ { title, ended, round, link }) => {
    const here = new URL(link, location.href).pathname === location.pathname;
    return h(
      "li",
      { class: "heading" },
      here ? h("b", {}, title) : h("a", { href: link }, title),
      h("small", {}, ended ? "ended" : `round ${round}`),
    );
  });
  /** @param {string} heading @param {Child} content */
  const part = (heading, content) => h("section", {}, h("h3", {}, heading), content);
  const parts = [
    part("This fight", thisOne),
    part("The next fight", next),
    part("Take it with you", downloadButtons()),
    part("Your fights", h("ul", { class: "records" }, records)),
  ];
  const dialog = openDialog("Fights", h("div", { class: "quarters" }, parts), "large");
}
