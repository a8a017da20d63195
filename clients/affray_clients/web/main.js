import { showTools } from "./keeper/tools.js";
import { watchGestures } from "./lib/gestures.js";
import { toast } from "./lib/toast.js";
import { showDesk } from "./table/desk.js";
import { showDossiers } from "./table/dossier.js";
import { listenToKeys } from "./table/keys.js";
import { showMasthead } from "./table/masthead.js";
import { showOrder } from "./table/order.js";
import { showQuestion } from "./table/question.js";
import { showSeats } from "./table/seats.js";
import { showStory } from "./table/story.js";
import { showStrip } from "./table/strip.js";
import { showTabs } from "./table/tabs.js";
import { showTimeline } from "./table/timeline.js";
import { Refusal } from "./wire/connection.js";
import { connect, isKeeper, on, session } from "./wire/session.js";

showMasthead();
showTabs();
showOrder();
showStrip();
showQuestion();
showSeats();
showDesk();
showDossiers();
showStory();
showTimeline();
listenToKeys();
watchGestures();

const stopWaiting = on("change", () => {
	if (!Object.keys(session.forms.commands).length) return;
	stopWaiting();
	if (isKeeper()) showTools();
});

addEventListener("hashchange", () => location.reload());
addEventListener("unhandledrejection", (event) => {
	if (!(event.reason instanceof Refusal)) return;
	event.preventDefault();
	toast(event.reason.message);
});

connect();
