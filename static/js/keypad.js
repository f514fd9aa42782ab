// With real dice, the keypad types into the field, and the last face sends it.
import { moving } from "./moves.js";
import { all, announce, one } from "./page.js";
import { guardLatest } from "./taps.js";

let sentByKeypad = false;

// No face rubs one out.
function enter(face) {
	const field = one("#faces");
	field.value = face ? field.value + face : field.value.slice(0, -1);
	showEntry();
	announce([...field.value].join(" "));
	sentByKeypad = face && field.value.match(/\p{Nd}/gu).length >= field.dataset.dice;
	if (sentByKeypad) {
		guardLatest();
		field.form.requestSubmit();
	}
}

// Unicode keeps the ten digits of each script in a row, from zero.
function valueOf(digit) {
	let before = 0;
	while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
	return before % 10;
}

// The boxes show the last entry, so they wait while another is half made, and that one shows.
function showEntry() {
	const digits = one("#faces")?.value.normalize("NFKC").match(/\p{Nd}/gu) ?? [];
	const faces = digits.map(valueOf).filter((value) => value >= 1 && value <= 6);
	all(".tapped use").forEach((die, at) => die.setAttribute("href", `#face-${faces[at] ?? ""}`));
	one(".turn .tapped")?.classList.toggle("some", faces.length > 0);
	one("form.card")?.toggleAttribute("inert", faces.length > 0);
}

export function start() {
	addEventListener("click", (event) => {
		const key = event.target.closest("[data-enter]");
		if (!key) return;
		event.preventDefault();
		if (!moving) enter(key.dataset.enter);
	});
	addEventListener("input", showEntry);
	addEventListener("shown", showEntry);
	addEventListener("shown", () => (sentByKeypad = false));
	addEventListener("unreachable", () => sentByKeypad && enter(""));
}
