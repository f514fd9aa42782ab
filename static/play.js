// Improves forms that already work. It knows no rule: the server draws every page.
"use strict";

const DOUBLE_TAP_MS = 400;
const TIMEOUT_MS = 10000;
const UNREACHABLE = "The server cannot be reached. Nothing is lost: tap again.";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

// Requests go one at a time, because each answer carries the whole game in its cookie.

let queue = Promise.resolve();
let waiting = 0;
let setbacks = 0;
let moving = false;
let movedAt = -Infinity;
let savedHolds = "";

function send(form, submitter, keep) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  if (keep !== undefined) body.set("keep", keep);
  const isHold = form.matches("[data-hold-form]");
  const fromKeypad = !submitter && body.has("faces");
  const setbacksBefore = setbacks;
  waiting++;
  queue = queue.then(async () => {
    try {
      // A tap that was made on top of one that failed no longer means what was intended.
      if (setbacks === setbacksBefore) await post(form.action, body, isHold);
    } catch {
      setbacks++;
      movedAt = -Infinity;
      showHolds(savedHolds);
      if (fromKeypad) enterFace("");
      warn(UNREACHABLE);
    } finally {
      waiting--;
      if (!isHold) moving = false;
    }
  });
}

async function post(address, body, isHold) {
  const response = await fetch(address, {
    method: "POST",
    body,
    redirect: isHold ? "manual" : "follow",
    signal: AbortSignal.timeout?.(TIMEOUT_MS),
  });
  if (response.type === "opaqueredirect") {
    savedHolds = body.get("keep");
    one("main [role=alert]")?.remove();
    return;
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("page")) throw new Error("Not one of our pages");
  if (response.ok) history.replaceState(null, "", response.url);
  else setbacks++;
  show(page, response.ok && address.split("/").pop());
}

function warn(text) {
  one("main [role=alert]")?.remove();
  const alert = document.createElement("p");
  alert.className = "alert";
  alert.setAttribute("role", "alert");
  alert.textContent = text;
  one("main").prepend(alert);
  alert.scrollIntoView({ block: "nearest" });
}

// Showing a page in place of the last one.

function show(page, move) {
  const focused = document.activeElement.id;
  const phase = one("main").dataset.phase;
  document.title = page.title;
  one("#page").replaceWith(page.getElementById("page"));
  if (move) one("main").dataset.after = move;
  const sameScreen = one("main").dataset.phase === phase;
  if (!sameScreen || !move) scrollTo(0, 0);
  const targets = [
    one("[autofocus]"),
    sameScreen && document.getElementById(focused),
    one("[data-focus]"),
    one(".card"),
  ];
  targets.find((target) => target && !target.disabled)?.focus({ preventScroll: true });
  prepare();
  if (move) {
    one("#announcer").textContent = all("[data-announce]").map(spoken).join(" ");
    chime(all("[data-moment]")[0]?.dataset.moment ?? move);
  }
}

function spoken(part) {
  const copy = part.cloneNode(true);
  for (const drawn of copy.querySelectorAll("[aria-hidden]")) drawn.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function prepare() {
  savedHolds = shownHolds();
  for (const control of all("button[hidden]")) control.hidden = false;
  nameStarters();
  showSettings();
  stayAwake();
}

// Taps.

const openBoxes = () => all("[name=box]:enabled");
const shownHolds = () => all("[data-die][aria-pressed=true]").map((die) => die.dataset.die).join("");
const isSecondTap = (event) => event.timeStamp - movedAt < DOUBLE_TAP_MS;

function showHolds(keep) {
  for (const die of all("[data-die]")) die.setAttribute("aria-pressed", keep.includes(die.dataset.die));
}

// With real dice, the keypad types into the field, and the last face sends it. No face rubs one out.
function enterFace(face) {
  const field = one("#faces");
  field.value = face ? field.value + face : field.value.slice(0, -1);
  guardBoxes();
  one("#announcer").textContent = [...field.value].join(" ");
  if (face && field.value.match(/\p{Nd}/gu).length >= field.dataset.dice) field.form.requestSubmit();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.matches("[data-enter]")) {
    event.preventDefault();
    return moving || isSecondTap(event) || enterFace(submitter.dataset.enter);
  }
  if (!form.matches("[data-hold-form], [data-move-form]")) return;
  event.preventDefault();
  if (moving) return;
  if (form.matches("[data-hold-form]")) {
    submitter.setAttribute("aria-pressed", submitter.getAttribute("aria-pressed") !== "true");
    movedAt = -Infinity;
    send(form, null, shownHolds());
    chime("hold");
  } else if (!isSecondTap(event)) {
    moving = true;
    movedAt = event.timeStamp;
    // The roll names its holds, in case another tab has saved different ones.
    const rollsAgain = submitter?.matches("[data-roll]") && one("[data-die]:enabled");
    send(form, submitter, rollsAgain ? shownHolds() : undefined);
  }
});

// The boxes show the last entry, so they wait while another is half made.
function guardBoxes() {
  if (one(".card")) one(".card").inert = one("#faces")?.value.trim();
}

function nameStarters() {
  for (const option of all("[data-names]")) {
    const field = document.getElementById(option.dataset.names);
    option.text = field.value.trim() || field.placeholder;
  }
}

document.addEventListener("input", () => (guardBoxes(), nameStarters()));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const setting = event.target.closest("[data-setting]")?.dataset.setting;
  if (link && (waiting || isSecondTap(event))) {
    event.preventDefault();
    const setbacksBefore = setbacks;
    if (!isSecondTap(event)) queue.then(() => setbacks === setbacksBefore && location.assign(link.href));
  }
  if (setting) toggle(setting);
  if (event.target.id === "list-keys") one("dialog").showModal();
  if (!event.target.closest(".menu, dialog")) one(".menu")?.removeAttribute("open");
  stayAwake();
});

// Keys.

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function stepToBox([across, down]) {
  const boxes = openBoxes();
  const index = boxes.indexOf(document.activeElement);
  if (index < 0) return boxes.at(down < 0 ? -1 : 0);
  if (down) return boxes.at((index + down) % boxes.length);
  const here = boxes[index];
  const distance = (box) => Math.abs(box.offsetTop - here.offsetTop);
  const beside = boxes.filter((box) => (box.offsetLeft - here.offsetLeft) * across > 0);
  return beside.sort((a, b) => distance(a) - distance(b))[0] ?? here;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") one(".menu")?.removeAttribute("open");
  if (target.matches("input, select") || one("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  const box = key in ARROWS && stepToBox(ARROWS[key]);
  const button = settings.keys && all("[data-key]").find((it) => it.dataset.key === key.toLowerCase());
  if (box || button) event.preventDefault();
  if (box) box.focus();
  if (button && !event.repeat) button.click();
});

// Settings, sound and the screen.

const settings = { sound: false, keys: true };
try {
  Object.assign(settings, JSON.parse(localStorage.getItem("tactics")));
} catch {
  // Storage is blocked, so settings last as long as the page.
}

function toggle(name) {
  settings[name] = !settings[name];
  showSettings();
  chime("hold");
  try {
    localStorage.setItem("tactics", JSON.stringify(settings));
  } catch {
    // As above.
  }
}

function showSettings() {
  for (const button of all("[data-setting]")) {
    button.setAttribute("aria-pressed", settings[button.dataset.setting]);
  }
}

const TUNES = {
  hold: [660],
  roll: [190, 240, 170, 220],
  score: [523, 659],
  bonus: [523, 659, 784],
  five: [523, 659, 784, 1047],
  win: [392, 523, 659, 784, 659, 784, 1047],
};
let audio;

function chime(name) {
  if (!settings.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
  TUNES[name]?.forEach((frequency, index) => {
    const start = audio.currentTime + index * (name === "roll" ? 0.05 : 0.11);
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, 0.05);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
}

let wakeLock;

async function stayAwake() {
  const lock = await wakeLock;
  if (!one("main[data-round]")) lock?.release();
  else if (!lock || lock.released) wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", stayAwake);
// A page that the back button brings from memory may be behind the game.
addEventListener("pageshow", (event) => event.persisted && one("[data-phase]") && location.reload());
prepare();
