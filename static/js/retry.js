// Holding dice in a position that is tried again, without a trip to the server.
import { able, all, one } from "./page.js";
import { play } from "./sound.js";

function hold(event) {
	const die = event.target.closest("[data-die]");
	if (!die) return;
	event.preventDefault();
	die.setAttribute("aria-pressed", die.getAttribute("aria-pressed") !== "true");
	one("[data-roll]").value = all("[data-die][aria-pressed=true]").map((it) => it.dataset.die).join("");
	play("hold");
}

if (able) addEventListener("click", hold);
