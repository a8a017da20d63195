/** The words that the rules say are written in capitals. @type {Set<string>} */
let initials = new Set();

/** @param {string[]} words */
export function setInitials(words = []) {
	initials = new Set(words.map(loose));
}

/** A key as a label: `real_dice` is "Real dice", and `max_hp` "Max HP". @param {string} key */
export function labelOf(key) {
	const words = key.split(/[_.]/).map((word) => (initials.has(word) ? word.toUpperCase() : word));
	return capitalized(words.join(" "));
}

/** @param {string} text */
export function capitalized(text) {
	return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} value */
export function spaced(value) {
	return String(value).replaceAll("_", " ");
}

/** Names match as on the server, whatever their case, spaces, hyphens or underscores. @param {unknown} name */
export function loose(name) {
	return String(name)
		.toLowerCase()
		.replace(/[\s_-]/g, "");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
	return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Any plain value, on one line. @param {unknown} value @returns {string} */
export function inWords(value) {
	if (Array.isArray(value)) return value.map(inWords).join(", ");
	if (typeof value === "boolean") return value ? "yes" : "no";
	if (typeof value !== "object" || value === null) return spaced(value ?? "");
	const { name, id, aliases, ...cells } = /** @type {Data} */ (value);
	const figures = Object.entries(cells).map(([key, cell]) => `${spaced(key)} ${inWords(cell)}`);
	return name
		? [name, figures.length ? `(${figures.join(", ")})` : ""].join(" ").trim()
		: figures.join(" · ");
}

/** A text of the server's, with the page's label for each key in backticks. */
export function helpOf(docstring = "") {
	return docstring.replace(/`([^`]+)`/g, (_, key) => `“${/^[a-z_]+$/.test(key) ? labelOf(key) : key}”`);
}

/** Whether a text has every word that was typed. @param {string} text @param {string} typed */
export function hasWords(text, typed) {
	return typed.split(" ").every((word) => loose(text).includes(loose(word)));
}

/** A message of the server's names keys, and the page has labels for them. @param {string} message */
export function inPageWords(message) {
	return helpOf(message.replace(/^sheet: /, "").replace(/missing key (?=`)/, "fill in "))
		.replace(/\[\d+\](\.|: )/g, ": ")
		.replace(/(?<=^|: )[a-z_]+(?=: )/g, labelOf)
		.replace(/^[a-z]+ /, capitalized);
}
