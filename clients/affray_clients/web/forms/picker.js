import { fill, h, uniqueId } from "../lib/dom.js";
import { hasWords, loose } from "../lib/words.js";

/** @typedef {{ label: string, figures: string, value: any, aliases?: string }} Option */

/**
 * A search box over rows, each shown with its figures.
 * @param {Option[]} options @param {(option: Option) => void} picked @param {Data} attributes Of the input.
 * @param {string} [otherwise] What to say when nothing matches.
 */
export function picker(options, picked, attributes, otherwise = "") {
	const id = uniqueId();
	const lack = h("small", { class: "caution", role: "status" });
	const list = h("ul", { id, role: "listbox", "aria-label": "Matches", hidden: true });
	const input = h("input", {
		role: "combobox",
		autocomplete: "off",
		"aria-autocomplete": "list",
		"aria-controls": id,
		"aria-expanded": false,
		oninput: () => open(input.value),
		onclick: () => open(""),
		onblur: close,
		onkeydown,
		...attributes,
	});
	/** @type {Option[]} */
	let matches = [];
	let active = 0;
	let searching = false;

	/** @param {string} typed */
	function open(typed) {
		searching = true;
		const has = (/** @type {string} */ text) => hasWords(text, typed);
		const exact = options.filter((each) => loose(each.label) === loose(typed));
		const named = options.filter((each) => has(each.label));
		matches = [
			...new Set([
				...exact,
				...named,
				...options.filter((each) => has([each.label, each.aliases, each.figures].join())),
			]),
		];
		fill(list, matches.map(drawOption));
		list.hidden = !matches.length;
		lack.textContent = list.hidden ? otherwise : "";
		input.ariaExpanded = String(!list.hidden);
		list.scrollIntoView({ block: "nearest" });
		highlight(0);
	}

	/** @param {Option} option @param {number} index */
	function drawOption(option, index) {
		const attributes = { id: `${id}-${index}`, role: "option", onclick: () => pick(option) };
		return h("li", attributes, h("b", {}, option.label), " ", h("small", {}, option.figures));
	}

	/** @param {number} index */
	function highlight(index) {
		active = (index + matches.length) % matches.length;
		for (const [each, item] of [...list.children].entries()) item.ariaSelected = String(each === active);
		list.children[active]?.scrollIntoView({ block: "nearest" });
		input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
	}

	function close() {
		searching = false;
		list.hidden = true;
		input.ariaExpanded = "false";
		input.removeAttribute("aria-activedescendant");
	}

	/** @param {Option} option */
	function pick(option) {
		close();
		picked(option);
		input.dispatchEvent(new Event("change", { bubbles: true }));
	}

	/** @param {KeyboardEvent} event */
	function onkeydown(event) {
		if (event.key === "Escape" && searching) close();
		else if (event.key === "ArrowDown" && list.hidden) open("");
		else if (list.hidden) return;
		else if (event.key === "ArrowDown") highlight(active + 1);
		else if (event.key === "ArrowUp") highlight(active - 1);
		else if (event.key === "Enter") pick(matches[active]);
		else return;
		event.preventDefault();
	}

	input.addEventListener("change", () => input.value || lack.replaceChildren());
	// Otherwise the input would lose the focus, and close the list under the click.
	list.addEventListener("mousedown", (event) => event.preventDefault());
	return { node: h("div", { class: "picker" }, input, list, lack), input };
}
