// Sending the game's forms without leaving the page.
import { replay, skip } from "./computer.js";
import { all, one, show, unwarn } from "./page.js";
import { inTurn, post, unanswered } from "./requests.js";
import { play } from "./sound.js";

export let moving = null; // The form whose move is under way.
let savedHolds = "";
let undoNext = false;

const holds = () => all("[data-die][aria-pressed=true]").map((die) => die.dataset.die).join("");
const fieldsOf = (form) => new URLSearchParams(new FormData(form));

export function showHolds(keep) {
	for (const die of all("[data-die]")) {
		die.setAttribute("aria-pressed", keep.includes(die.dataset.die));
	}
}

// A hold shows at once, and is saved behind the scenes.
async function hold(form, die) {
	die.setAttribute("aria-pressed", die.getAttribute("aria-pressed") !== "true");
	play("hold");
	const fields = fieldsOf(form);
	fields.set("keep", holds());
	const answer = await post(form.action, fields, { wantsPage: false });
	if (answer?.page) show(answer);
	else if (answer) {
		savedHolds = fields.get("keep");
		unwarn();
	}
}

async function move(form, button) {
	const fields = fieldsOf(form);
	if (button?.name) fields.append(button.name, button.value);
	const sameTurn = button?.matches("[data-roll]") && one("[data-die]:enabled");
	// The roll names its holds, in case another tab has saved different ones.
	if (sameTurn) fields.set("keep", holds());
	moving = form;
	undoNext = false;
	const answer = await post(form.action, fields, { wantsPage: true, sameTurn });
	// Another device of a shared game did the same first, and the next poll brings that.
	const beaten = answer?.status === 409 && form.matches("[data-follows] [data-computer], [data-follows] .again");
	if (answer && !beaten && form.matches("[data-computer]")) await replay(answer.page);
	moving = null;
	if (answer && !beaten) show(answer);
	one(".advice")?.scrollIntoView({ block: "nearest" });
	if (answer?.move && undoNext) one("[data-undo]")?.requestSubmit();
}

// Opens a part of the scorepad, which is no move.
async function visit(event, address) {
	event.preventDefault();
	const answer = !moving && (await post(address, null, { wantsPage: true }));
	if (answer) show(answer);
	one(".pad, .tray")?.scrollIntoView({ block: "nearest" });
}

function onSubmit(event) {
	const { target: form, submitter } = event;
	if (form.dataset.inPlace) return visit(event, `${form.dataset.inPlace}&pad=${submitter.value}`);
	if (!form.dataset.sends || submitter?.hasAttribute("formaction")) return;
	event.preventDefault();
	if (!moving) return (form.dataset.sends === "hold" ? hold : move)(form, submitter);
	// Undo still works while the computer plays: it follows that turn, and reaches back over it.
	if (form.matches("[data-undo]") && moving.matches("[data-computer]")) {
		undoNext = true;
		skip();
	}
}

function onClick(event) {
	const link = event.target.closest("a[href]");
	if (link?.matches("[data-in-place]")) return visit(event, link.getAttribute("href"));
	if (!link || !unanswered) return;
	// Leaving now could lose a hold that is still on its way.
	event.preventDefault();
	inTurn(() => location.assign(link.href));
}

export function start() {
	addEventListener("submit", onSubmit);
	addEventListener("click", onClick);
	addEventListener("shown", () => (savedHolds = holds()));
	addEventListener("unreachable", () => showHolds(savedHolds));
}
