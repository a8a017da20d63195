// The items of a list in a form.

import { button, h } from "../lib/dom.js";
import { labelOf } from "../lib/words.js";

export function removableItems() {
	/** @type {Set<Control>} */
	const held = new Set();
	const node = h("ul", { class: "items" });
	return {
		node,
		read: () => [...held].map((each) => each.read()),
		/** @param {Control} item @param {string} name */
		add(item, name, kind = "") {
			function remove() {
				held.delete(item);
				row.remove();
				node.dispatchEvent(new Event("change", { bubbles: true }));
				/** @type {HTMLElement | null | undefined} */ (
					node.nextElementSibling?.querySelector("input") ?? node.nextElementSibling
				)?.focus();
			}
			const row = h(
				"li",
				{ class: kind },
				item.node,
				button("×", remove, { class: "quiet", "aria-label": `Remove ${name}` }),
			);
			held.add(item);
			node.append(row);
			return row;
		},
	};
}

/** A button for each item that a rule has made ready for a list. @param {Schema} schema @param {(item: Data) => HTMLElement} add */
export function readyButtons(schema, add) {
	return Object.entries(schema["x-ready"] ?? {}).map(([label, item]) =>
		button(`+ ${labelOf(label)}`, () => add(item).dispatchEvent(new Event("change", { bubbles: true })), {
			class: "more",
		}),
	);
}
