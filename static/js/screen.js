// The device: a screen that stays awake, and is never stale.
import { one } from "./page.js";
import { recall, store } from "./settings.js";

let wakeLock;

async function stayAwake() {
	const lock = await wakeLock;
	if (!one("main[data-round]")) lock?.release();
	else if (!lock || lock.released) wakeLock = navigator.wakeLock?.request("screen").catch(() => {});
}

// A celebration is not repeated for someone who comes back from the rules.
function noteSeen() {
	const at = one("main[data-round] [name=at]")?.value;
	if (!at) return;
	if (recall("sessionStorage", "seen") === at) one("main").classList.add("seen");
	store("sessionStorage", "seen", at);
}

// A bare address leads to the latest game, so a reload could follow another tab into that one's.
function nameTheGame() {
	const address = new URL(location);
	const game = one("main").dataset.address;
	if (!game || address.searchParams.get("game") === game) return;
	address.searchParams.set("game", game);
	history.replaceState(null, "", address);
}

export function start() {
	for (const event of ["shown", "click", "visibilitychange"]) addEventListener(event, stayAwake);
	addEventListener("shown", noteSeen);
	addEventListener("shown", nameTheGame);
	// The home page does not poll, so its list of shared games is renewed when someone comes back to it.
	addEventListener("visibilitychange", () => {
		if (!document.hidden && one("[data-shared]") && !one("#code").value) location.reload();
	});
	// A page that the back button brings from memory may be behind the game.
	addEventListener("pageshow", (event) => event.persisted && location.reload());
}
