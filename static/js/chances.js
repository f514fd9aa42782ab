// The chance of winning. It is asked for beside the moves, so that none waits for it.
import { one, read } from "./page.js";

export async function fill() {
	const row = one("[data-chances]");
	const asked = { headers: { Prefer: "return=minimal" } };
	const response = row && (await fetch(row.dataset.chances, asked).catch(() => {}));
	if (!response?.ok) return;
	const page = read(await response.text());
	const standing = (of) => one("tfoot tr", of)?.textContent + one("main", of).dataset.turnOf;
	if (one(".chances", page) && standing(page) === standing(document)) row.replaceWith(one(".chances", page));
}
