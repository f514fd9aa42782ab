// Shows alerts, and one page when there is no network. It caches nothing. The server adds PARTS.
async function windowsAt(address) {
	const game = new URL(address, location);
	const isTheGame = ({ pathname, searchParams }) =>
		pathname === game.pathname && searchParams.get("game") === game.searchParams.get("game");
	const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
	return windows.filter((it) => isTheGame(new URL(it.url)));
}

async function show({ title, body, tag, lang, address }) {
	await registration.showNotification(title, { body, tag, lang, data: address, icon: PARTS.icon, renotify: true });
	// Safari ends a subscription whose messages show nothing, so one that is not needed is shown and closed.
	if ((await windowsAt(address)).some((it) => it.visibilityState === "visible" && it.focused)) {
		for (const alert of await registration.getNotifications({ tag })) alert.close();
	}
}

async function openGame(alert) {
	alert.close();
	const [open] = await windowsAt(alert.data);
	return open ? open.focus() : clients.openWindow(alert.data);
}

const offline = () => new Response(PARTS.offline, { headers: { "Content-Type": "text/html; charset=utf-8" } });

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("notificationclick", (event) => event.waitUntil(openGame(event.notification)));
addEventListener("fetch", (event) => {
	if (event.request.mode === "navigate") event.respondWith(fetch(event.request).catch(offline));
});
