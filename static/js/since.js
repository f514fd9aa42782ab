// Keeps "While you were away" to the turns that this browser has not shown yet.
import { all, one } from "./page.js";
import { recall, store } from "./settings.js";

const MOST_GAMES = 50;

const scored = () => one(".table[data-scored]")?.dataset.scored.split(" ") ?? [];
const seen = () => recall("localStorage", "seen-turns") ?? [];

function noteSeen() {
	const [game, turns] = scored();
	if (!game || document.hidden) return;
	const others = seen().filter(([id]) => id !== game);
	store("localStorage", "seen-turns", [[game, Number(turns)], ...others].slice(0, MOST_GAMES));
}

function trim(event) {
	const [game, turns] = scored();
	const before = seen().find(([id]) => id === game)?.[1] ?? 0;
	const hasJustLanded = event?.detail === "score" && !document.hidden;
	const isSeen = (number) => Number(number) <= before || (hasJustLanded && number === turns);
	for (const turn of all(".since [data-turn]")) if (isSeen(turn.dataset.turn)) turn.remove();
	if (!one(".since [data-turn]")) one(".since")?.remove();
	noteSeen();
}

addEventListener("shown", trim);
addEventListener("visibilitychange", noteSeen);
trim();
