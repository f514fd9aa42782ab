// The lobby's buttons without a trip to the server, and a draft that outlasts a look elsewhere.
import { able, all, one } from "./page.js";
import { recall, store } from "./settings.js";

const rows = () => all("#rows > li");
const nameOf = (row) => one("[name=name]", row);
const kindOf = (row) => one("[name=kind]", row);
const isBlank = (row) => kindOf(row).value === "human" && !nameOf(row).value.trim();
const isFull = () => rows().length >= one("#lobby").dataset.most;
const plain = (name) => name.trim().toLowerCase().replace(/[‘’]/g, "'");
const same = (a, b) => plain(a) === plain(b);
const nameOn = (button) => button.value.slice("person:".length);
// A draft belongs to one mode and way in, and lapses when another game starts.
const draftName = () => one("#lobby").dataset.draft;

const MOST_OFFERED = 8;

let starter;

function addRow(name, kind) {
	const template = one(kind === "human" ? "#new-person" : "#new-computer");
	const row = template.content.firstElementChild.cloneNode(true);
	one("#rows").append(row);
	nameOf(row).value = name;
	kindOf(row).value = kind;
	nameOf(row).placeholder = kindOf(row).selectedOptions?.[0].dataset.name ?? nameOf(row).placeholder;
	return row;
}

function number(row, index) {
	const renumber = (text) => text.replace(/#|\d+/, index + 1);
	const field = nameOf(row);
	row.className = renumber(row.className);
	field.id = renumber(field.id);
	for (const control of all("[aria-label]", row)) {
		control.setAttribute("aria-label", renumber(control.getAttribute("aria-label")));
	}
	const name = field.value.trim() || (isBlank(row) ? "" : field.placeholder);
	one(".badge", row).textContent = [...name][0] ?? "";
	return new Option(name || field.getAttribute("aria-label"), index + 1, false, row === starter);
}

// Brings all that depends on the rows and the options up to date.
function refresh() {
	one("[name=first]").textContent = "";
	one("[name=first]").append(...rows().map(number));
	one(".adds").hidden = isFull();
	for (const button of all("#earlier button")) {
		button.hidden = rows().some((row) => same(nameOf(row).value, nameOn(button)));
	}
	const noRoom = isFull() && !rows().some(isBlank);
	one("#earlier").hidden = noRoom || !one("#earlier button:not([hidden])");
	const said = all("[data-on]").map((choice) => choice.checked && choice.dataset.on);
	one("#chosen").textContent = said.filter(Boolean).join(" · ");
}

function changed() {
	one("#opponent")?.remove();
	refresh();
	const fields = new FormData(one("#lobby"));
	fields.delete("csrf_token");
	store("sessionStorage", draftName(), `${new URLSearchParams(fields)}`);
}

function restore(draft) {
	one("#rows").textContent = "";
	draft.getAll("name").forEach((name, index) => addRow(name, draft.getAll("kind")[index]));
	for (const choice of all("[data-on]")) choice.checked = draft.get(choice.name) === choice.value;
	starter = rows()[draft.get("first") - 1];
}

const EDITS = {
	person(button) {
		const name = nameOn(button);
		const row = (name && rows().find(isBlank)) || addRow("", "human");
		nameOf(row).value = name;
		return name ? one("#start") : nameOf(row); // An earlier name needs no keyboard.
	},
	computer: () => one(".remove", addRow("", one("option", one("#new-computer").content).value)),
	remove(button, row) {
		const neighbour = row.nextElementSibling ?? row.previousElementSibling;
		row.remove();
		return rows().length > 1 ? one(".remove", neighbour) : one("#start");
	},
	up(button, row) {
		row.after(row.previousElementSibling);
		return row.previousElementSibling ? button : one(".remove", row);
	},
};

function onClick(event) {
	const button = event.target.closest("#lobby [name=edit]");
	if (!button) return;
	event.preventDefault();
	const next = EDITS[button.value.split(":")[0]](button, button.closest("li"));
	changed();
	next.focus({ preventScroll: next.id === "start" });
}

// Enter goes on to the next blank row, and from the last one starts the game.
function onKey(event) {
	if (event.key !== "Enter" || event.isComposing || !event.target.matches("#rows input")) return;
	const next = event.target.closest("li").nextElementSibling;
	if (!next || !isBlank(next) || !event.target.value.trim()) return;
	event.preventDefault();
	nameOf(next).focus();
}

// The shelf may know people whom this browser does not. A late answer would move Start, so none is awaited.
async function offerNamesFromShelf() {
	const earlier = one("#earlier");
	const asked = fetch(one("#lobby").dataset.names, { signal: AbortSignal.timeout?.(1000) });
	const names = await asked.then((answer) => answer.json()).catch(() => []);
	if (!earlier.isConnected) return;
	for (const name of names) {
		const buttons = all("button", earlier);
		if (buttons.filter((button) => !button.hidden).length >= MOST_OFFERED) break;
		if (buttons.some((button) => same(nameOn(button), name))) continue;
		const button = Object.assign(one(".adds button").cloneNode(), { value: `person:${name}` });
		button.append(Object.assign(document.createElement("bdi"), { textContent: name }));
		earlier.append(button);
	}
	refresh();
}

function open() {
	if (!one("#lobby")) return;
	starter = rows()[one("[name=first]").value - 1];
	const draft = recall("sessionStorage", draftName());
	if (draft && !("typed" in one("#lobby").dataset)) restore(new URLSearchParams(draft));
	refresh();
	offerNamesFromShelf();
}

if (able) {
	addEventListener("click", onClick);
	addEventListener("keydown", onKey);
	addEventListener("input", ({ target }) => {
		if (target.name === "first") starter = rows()[target.value - 1];
		if (target.closest("#lobby")) changed();
	});
	addEventListener("shown", open);
	open();
}
