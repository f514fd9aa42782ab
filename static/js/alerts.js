// Alerts by Web Push. Nothing is asked of the browser or of the server until someone taps.
import { one, read, warn } from "./page.js";
import { recall, store } from "./settings.js";

const canWork = isSecureContext && "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const isIphone = /iPhone|iPad/.test(navigator.userAgent) || navigator.standalone === false;
const root = one(".brand").href;

let subscribed;
let told; // What the server was last told.

const isOn = () => canWork && Notification.permission === "granted" && recall("localStorage", "alerts") === true;

async function post(action, fields) {
	const body = new URLSearchParams({ csrf_token: one("[name=csrf_token]").value, ...fields });
	const response = await fetch(`${root}alerts/${action}`, { method: "POST", body });
	if (response.ok) return response;
	const reason = response.status === 422 && one("[role=alert]", read(await response.text()))?.textContent;
	throw Object.assign(new Error("The server refused"), { reason });
}

// Subscribing again gives the same subscription, unless the browser has dropped that one.
async function subscribe() {
	await navigator.serviceWorker.register(`${root}service-worker.js`);
	const { pushManager } = await navigator.serviceWorker.ready;
	const { key } = await (await post("key")).json();
	const bytes = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (it) => it.charCodeAt(0));
	const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
	const subscription = await ask().catch(async () => {
		await (await pushManager.getSubscription())?.unsubscribe(); // It may be bound to an earlier key.
		return ask();
	});
	const { endpoint, keys } = subscription.toJSON();
	return { endpoint, ...keys };
}

// The server sends no alert for a turn or a result that it knows to be on the screen.
async function tellTheServer() {
	subscribed = subscribed ?? (await subscribe());
	const { address: game = "", alertId = "" } = one("main").dataset;
	await post("on", { ...subscribed, game: document.hidden ? "" : game, seen: alertId });
}

async function turnOn(button) {
	if ((await Notification.requestPermission()) !== "granted") return warn(button.dataset.blocked);
	try {
		await tellTheServer();
		store("localStorage", "alerts", true);
	} catch (error) {
		warn(error.reason || button.dataset.failed);
		await turnOff();
	}
}

async function turnOff() {
	store("localStorage", "alerts", false);
	subscribed = told = undefined;
	// Should this fail, the push service tells the server that the subscription is gone.
	await post("off").catch(() => {});
	const worker = await navigator.serviceWorker.getRegistration(root);
	await (await worker?.pushManager.getSubscription())?.unsubscribe();
	await worker?.unregister();
}

function showButton() {
	const [button, line] = [one("[data-alerts]"), one(".home-screen")];
	if (line) canWork || !isIphone ? line.remove() : (line.hidden = false);
	if (!button || !canWork) return button?.remove();
	button.hidden = false;
	button.setAttribute("aria-pressed", isOn());
	button.textContent = button.dataset[isOn() ? "on" : "off"];
}

async function onShown() {
	showButton();
	const { alertId = "", address } = one("main").dataset;
	if (!isOn() || document.hidden || told === alertId) return;
	told = alertId;
	try {
		await tellTheServer();
		const worker = await navigator.serviceWorker.ready;
		for (const alert of address ? await worker.getNotifications({ tag: address }) : []) alert.close();
	} catch {
		// A device that only watches is refused, and after any other failure the next turn tries again.
	}
}

addEventListener("click", async ({ target }) => {
	if (!target.matches("[data-alerts]")) return;
	target.disabled = true;
	await (isOn() ? turnOff() : turnOn(target));
	target.disabled = false;
	showButton();
});
addEventListener("shown", onShown);
addEventListener("visibilitychange", onShown);
onShown();
