// Requests go one at a time, because each answer carries the whole game in its cookie.
import { announce, one, read, warn } from "./page.js";

const TIMEOUT_MS = 10000;
const SLOW_MS = 300;

let queue = Promise.resolve();
let setbacks = 0;
export let unanswered = 0;
export let sent = 0;

// Runs after all that came before. A tap made on top of one that failed is dropped.
export function inTurn(job) {
	const before = setbacks;
	return (queue = queue.then(() => (setbacks === before ? job() : null)));
}

// Gives null if nothing came of it, and an answer without a page for a hold that was saved.
export async function post(address, body, { wantsPage, sameTurn }) {
	sent++;
	unanswered++;
	const answer = await inTurn(() => ask(address, body, wantsPage, sameTurn));
	unanswered--;
	return answer;
}

// With no body, it only fetches the page.
async function ask(address, body, wantsPage, sameTurn) {
	const sign = one("#waiting");
	let away;
	const slow = setTimeout(() => {
		sign.hidden = false;
		announce(sign.textContent);
	}, SLOW_MS);
	try {
		const response = await fetch(address, {
			method: body ? "POST" : "GET",
			body,
			headers: {
				Prefer: wantsPage ? "return=representation" : "return=minimal",
				...(sameTurn && { "Tactics-Same-Turn": "yes" }),
			},
			redirect: wantsPage ? "follow" : "manual",
			signal: AbortSignal.timeout?.(TIMEOUT_MS),
		});
		if (response.type === "opaqueredirect") return {};
		const page = read(await response.text());
		if (!one("#page", page)) throw new Error("Not one of our pages");
		// The table then stays as it is, so that the same tap can be made again.
		if ((away = one("[data-away]", page))) throw new Error("The game is out of reach");
		if (!response.ok) setbacks++;
		const move = response.ok && body && address.split("/").pop();
		const from = response.redirected ? response.url : body ? null : address;
		return { page, move, status: response.status, address: response.headers.get("Content-Location") ?? from };
	} catch {
		setbacks++;
		warn(away?.dataset.away ?? sign.dataset.unreachable);
		dispatchEvent(new Event("unreachable"));
		return null;
	} finally {
		clearTimeout(slow);
		sign.hidden = true;
	}
}
