// Reads what the rules declare.

import { inWords, loose } from "../lib/words.js";
import { isKeeper, session } from "../wire/session.js";

/** The shapes that a value may take, but for null. @param {Schema} schema @returns {Schema[]} */
export function variantsOf({ anyOf, ...shared }) {
	return anyOf
		? anyOf.filter((each) => each.type !== "null").map((each) => ({ ...shared, ...each }))
		: [shared];
}

/** An object's schema, with the keys that other rules add at `place`. @param {Schema} schema @returns {Schema} */
export function withKeys(schema, place = schema["x-keys"] ?? "") {
	const parts = [schema, ...Object.values(session.forms.keys[place] ?? {})];
	const properties = parts.flatMap((part) => Object.entries(part.properties ?? {}));
	return {
		...schema,
		properties: Object.fromEntries(properties.filter(([, each]) => isKeeper() || !each["x-keeper"])),
		required: parts.flatMap((part) => part.required ?? []),
	};
}

/** @param {string} verb */
export function commandSchema(verb) {
	return withKeys(session.forms.commands[verb]?.schema ?? {}, verb);
}

/** @param {Schema} schema @param {string[]} keys @returns {Schema} */
export function without(schema, keys) {
	const kept = Object.entries(schema.properties ?? {}).filter(([key]) => !keys.includes(key));
	return { ...schema, properties: Object.fromEntries(kept) };
}

/** The keys of an object whose schemas have a mark, each with its schema. @param {Schema} schema @param {keyof Schema} mark */
export function keysMarked({ properties = {} }, mark) {
	const keys = Object.entries(properties).map(
		([key, each]) => /** @type {const} */ ([key, variantsOf(each)[0]]),
	);
	return new Map(keys.filter(([, each]) => each[mark]));
}

/** A combatant's sheet, saying all that it must to mean the same if it joins afresh. @param {Card} card @returns {Data} */
export function wholeSheet({ sheet }) {
	const unsaid = [...keysMarked(withKeys({}, "sheet"), "x-stored")].map(([key, each]) => [
		key,
		each["x-stored"],
	]);
	return { ...Object.fromEntries(unsaid), ...sheet };
}

/** The buttons that the rules ask for, of the commands that this client has. Those with a key come first. @param {string} place */
export function shortcutsAt(place) {
	const { shortcuts, commands } = session.forms;
	return shortcuts
		.filter((each) => each.place === place && commands[each.command])
		.sort((a, b) => a.command.localeCompare(b.command))
		.sort((a, b) => Number(!a.key) - Number(!b.key));
}

/** A table, or every table in a group. @param {string} name */
export function tablesOf(name) {
	const tables = Object.entries(session.forms.tables);
	return tables.filter(([key, table]) => key === name || table.group === name).map(([, table]) => table);
}

/** @param {string} name */
export function rowsOf(name) {
	return tablesOf(name).flatMap((table) => table.rows);
}

/** @param {string} table @param {unknown} name */
export function rowNamed(table, name) {
	return rowsOf(table).find((row) => goesBy(row, name));
}

/** @param {Data} row @param {unknown} name */
export function goesBy(row, name) {
	return [row.name, row.id, ...(row.aliases?.split("|") ?? [])].some(
		(each) => each && loose(each) === loose(name),
	);
}

/** @param {Data} row */
export function figuresOf({ name, ...cells }) {
	return inWords(Object.fromEntries(Object.entries(cells).filter(([, cell]) => !Array.isArray(cell))));
}

/** @param {string} place */
export function keysByRule(place) {
	return Object.entries(session.forms.keys[place] ?? {});
}
