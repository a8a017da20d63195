// The Keeper's buttons: along the top, and under the turn order.

import { act } from "../forms/commands.js";
import { button, byId, fill } from "../lib/dom.js";

import { openKeyHelp } from "../table/keys.js";
import { PLAYERS_SIDE } from "../wire/session.js";
import { openSimulation, openWhatIf } from "./analysis.js";
import { showBanners } from "./banners.js";
import { openFights } from "./fights.js";
import { acceptImports, openImport } from "./importing.js";
import { openInvite } from "./invite.js";
import { openRoster } from "./roster.js";
import { openRules } from "./rules.js";
import { openRecruit } from "./sheets.js";
import { openTables } from "./tables.js";

/** @param {string} label @param {() => unknown} action @param {string} [key] */
const tool = (label, action, key) => button(label, () => action(), { "aria-keyshortcuts": key });

export function showTools() {
	fill(
		byId("tools"),
		tool("Undo", () => act({ do: "undo" }), "U"),
		tool("Redo", () => act({ do: "redo" }), "Y"),
		tool("Rules", openRules),
		tool("Tables", openTables),
		tool("What if", openWhatIf),
		tool("Simulate", openSimulation),
		tool("Fights", openFights),
		tool("Invite", openInvite, "I"),
		tool("Keys", openKeyHelp, "?"),
	);
	fill(
		byId("recruiting"),
		tool("Add investigator", () => openRecruit({ side: PLAYERS_SIDE })),
		tool("Add foe", openRecruit, "A"),
		tool("Paste or drop", openImport, "P"),
		tool("Roster", openRoster),
	);
	acceptImports();
	showBanners();
}
