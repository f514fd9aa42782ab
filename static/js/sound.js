// What sounds when. The sounds themselves are loaded only for someone who has them on.
import { load, one } from "./page.js";
import { settings } from "./settings.js";

export const play = (name) => settings.sound && load("synth").then((synth) => synth.play(name));

function onShown({ detail: move }) {
	if (!move || ["undo", "devices", "share", "coach", "hint"].includes(move) || one(".asking")) return;
	const moment = (one("[data-moment=win]") ?? one("[data-moment]"))?.dataset.moment;
	if (move === "roll" && one("[data-die]")) play("roll");
	if (moment || one("[data-latest]")) play(moment ?? "score");
}

// iOS stays silent until sound has been started within a tap, and the chime follows no tap.
async function wakeOnTaps() {
	if (!settings.sound) return;
	const { wake } = await load("synth");
	addEventListener("click", wake);
}

export function start() {
	for (const event of ["shown", "click"]) addEventListener(event, wakeOnTaps);
	addEventListener("shown", onShown);
	addEventListener("click", ({ target }) => target.id === "sound" && play("roll"));
}
