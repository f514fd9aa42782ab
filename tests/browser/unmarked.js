// The words that a player could read or hear, and that no message of the pseudo-language holds.
() => {
	const NOT_MESSAGES = "script, #announcer, bdi, .badge, .chart g, .totals-chart text, " +
		".bars text, .to-share, #remove option + option, .comparison option, kbd, time, .code, .address, .languages, #earlier button, [name=first]";
	const SAID = ["aria-label", "placeholder", "title", "alt", "data-unreachable", "data-unsaved", "data-lost", "data-away",
		"data-on", "data-off", "data-name", "data-text", "data-copied", "data-sheet-label", "data-blocked", "data-failed"];
	const page = document.documentElement.cloneNode(true);
	for (const template of page.querySelectorAll("template")) template.replaceWith(template.content);
	for (const part of page.querySelectorAll(NOT_MESSAGES)) part.remove();
	const labels = [...page.querySelectorAll("*")].flatMap((tag) => SAID.map((name) => tag.getAttribute(name)));
	let text = [page.textContent, ...labels].join(" ");
	while (text !== (text = text.replace(/\u2062[^\u2062\u2063]*\u2063/g, "")));
	return text.match(/[a-z]+/gi) ?? [];
}
