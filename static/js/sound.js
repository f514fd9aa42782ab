// What sounds when. The sounds themselves are loaded only for someone who has them on.
import { one } from "./page.js";
import { settings } from "./settings.js";

export const play = (name) => settings.sound && import("./synth.js").then((synth) => synth.play(name));

function onShown({ detail: move }) {
	if (!move || ["undo", "devices", "share", "coach"].includes(move)) return;
	const moment = (one("[data-moment=win]") ?? one("[data-moment]"))?.dataset.moment;
	if (move === "roll" && one("[data-die]")) play("roll");
	if (moment || one("[data-latest]")) play(moment ?? "score");
}

export function start() {
	addEventListener("shown", onShown);
	addEventListener("click", ({ target }) => target.id === "sound" && play("roll"));
}
