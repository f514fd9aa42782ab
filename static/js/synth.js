// Sounds, made on the spot, and a buzz to go with them.
const TUNES = {
	score: [523, 659],
	turn: [784, 1047],
	bonus: [523, 659, 784],
	five: [523, 659, 784, 1047],
	hundred: [523, 659, 784, 1047, 784, 1047, 1319, 1568],
	win: [392, 523, 659, 784, 659, 784, 1047],
};
const BUZZES = { roll: [15, 40, 10, 60, 10], turn: [60, 60, 60], bonus: 80, five: 200, hundred: 400, win: 400 };

let audio;

function sound(source, output, delay, loudness, fade) {
	const start = audio.currentTime + delay;
	const volume = new GainNode(audio, { gain: loudness });
	volume.gain.setTargetAtTime(0, start, fade);
	output.connect(volume).connect(audio.destination);
	source.start(start);
	source.stop(start + fade * 6);
}

// A die striking something: a few milliseconds of noise around one pitch.
function clack(delay, loudness) {
	const buffer = audio.createBuffer(1, 4096, audio.sampleRate);
	buffer.copyToChannel(new Float32Array(4096).map(() => Math.random() * 2 - 1), 0);
	const noise = new AudioBufferSourceNode(audio, { buffer });
	const pitch = { type: "bandpass", frequency: 1500 + Math.random() * 2200, Q: 5 };
	sound(noise, noise.connect(new BiquadFilterNode(audio, pitch)), delay, loudness, 0.009);
}

// Each die bounces, sooner and softer every time.
function rattle() {
	for (let die = 0; die < 5; die++) {
		let delay = Math.random() * 0.1;
		for (let height = 1; height > 0.15; height *= 0.6) {
			clack(delay, 1.6 * height);
			delay += height * (0.1 + Math.random() * 0.07);
		}
	}
}

export function wake() {
	audio = audio ?? (window.AudioContext && new AudioContext());
	audio?.resume();
}

export function play(name) {
	wake();
	if (!audio) return;
	if (name === "roll") rattle();
	if (name === "hold") clack(0, 1.2);
	TUNES[name]?.forEach((frequency, index) => {
		const note = new OscillatorNode(audio, { type: "triangle", frequency });
		sound(note, note, index * 0.11, 0.2, 0.06);
	});
	const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
	if (BUZZES[name] && !still) navigator.vibrate?.(BUZZES[name]);
}
