// Improves forms that already work. The modules know no rule: the server draws every page.
import * as computer from "./computer.js";
import * as keypad from "./keypad.js";
import * as keys from "./keys.js";
import * as moves from "./moves.js";
import { able, load, one, shown } from "./page.js";
import * as screen from "./screen.js";
import * as settings from "./settings.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";
import * as taps from "./taps.js";

if (able) {
	for (const part of [taps, keypad, moves, computer, keys, settings, sound, screen, sheet]) part.start();
	// A plain game loads none of these while it is played.
	addEventListener("shown", () => one("[data-follows]") && [load("live"), load("since")]);
	addEventListener("shown", () => one("[data-copy], [data-remind]") && load("sending"));
	addEventListener("shown", () => one("[data-follows], [data-shared]") && load("alerts"));
	addEventListener("shown", () => one("[data-chances]") && load("chances").then((it) => it.fill()));
	document.documentElement.classList.add("scripted");
	shown();
}
