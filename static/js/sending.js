// Sending a link: through the share sheet, or where there is none, the clipboard.
import { all, announce, one } from "./page.js";

async function copy(text) {
	try {
		await navigator.clipboard.writeText(text);
	} catch {
		// Plain http has no clipboard API, but lets a tap copy what is selected.
		const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
		const focused = document.activeElement;
		document.body.append(field);
		field.select();
		const copied = document.execCommand("copy");
		field.remove();
		focused.focus();
		if (!copied) throw new Error("Not copied");
	}
}

async function send(button) {
	const { copy: link, remind, text = one("h1").innerText, copied } = button.dataset;
	const message = remind ? `${text} ${remind}` : button.matches("[data-with-text]") ? `${text}\n${link}` : link;
	if (navigator.share) {
		const failure = await navigator.share({ text, url: link ?? remind }).catch((error) => error);
		if (!failure || failure.name === "AbortError") return;
	}
	try {
		await copy(message);
		button.textContent = copied;
		announce(copied);
	} catch {
		if (button.href) location.assign(button.href);
		else if (message === link) getSelection().selectAllChildren(one(".address"));
	}
}

function onClick(event) {
	const isTheLink = event.target.closest(".address");
	const button = isTheLink ? one("#send") : event.target.closest("[data-copy], [data-remind]");
	if (!button) return;
	event.preventDefault();
	send(button);
}

function prepare() {
	for (const button of navigator.share ? all("[data-sheet-label]") : []) button.textContent = button.dataset.sheetLabel;
	// On plain http the others are in the same house.
	for (const button of all("[data-remind]")) button.hidden = !isSecureContext;
}

addEventListener("click", onClick);
addEventListener("shown", prepare);
prepare();
