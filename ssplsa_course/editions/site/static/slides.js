// @ts-check
/** @type {any} */
const { Reveal, RevealNotes } = window;
const LIVE = ".explorer, few-labels-playground";
const live = /** @type {(HTMLElement & {state?: object, show?: (state: object) => void})[]} */ ([
  ...document.querySelectorAll(LIVE),
]);

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  hash: true,
  transition: "none",
  controls: matchMedia("(pointer: coarse)").matches,
  slideNumber: "c/t",
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  // A key that the speaker's window forwards has no target.
  keyboardCondition: (/** @type {{target?: Element}} */ event) => !event.target?.closest(LIVE),
  plugins: [RevealNotes],
});

// While a control has the focus, the arrows move it. Space, Escape and a presenter's clicker go back to the slides.
/** @type {Record<string, () => void>} */
const ways = { PageDown: () => Reveal.next(), " ": () => Reveal.next(), PageUp: () => Reveal.prev(), Escape: () => {} };
for (const part of live) {
  part.addEventListener("keydown", (event) => {
    if (!(event.key in ways)) return;
    event.preventDefault();
    event.stopPropagation();
    /** @type {HTMLElement} */ (event.composedPath()[0]).blur();
    ways[event.key]();
  });
}

// reveal.js keeps the neighboring slides in the page, where Tab would reach their controls.
for (const name of ["ready", "slidechanged"]) {
  Reveal.on(name, () => {
    for (const sheet of document.querySelectorAll(".sheet")) {
      sheet.toggleAttribute("inert", !Reveal.isPrintView() && sheet.parentElement !== Reveal.getCurrentSlide());
    }
  });
}

// The speaker's window shows the slide in a frame. That frame and the projector tell each other what has moved.
// From file:// they have different origins, so each checks where a message comes from, and not its origin.
const isSpeakersFrame = new URLSearchParams(location.search).has("postMessageEvents");
/** @type {Window | undefined} */
let twin = isSpeakersFrame ? parent.opener : undefined;
/** @param {number} index */
const tellTwin = (index) => twin?.postMessage({ index, state: live[index].state ?? live[index].dataset.shown }, "*");

live.forEach((part, index) => part.addEventListener("change", () => tellTwin(index)));
addEventListener("message", ({ data, source }) => {
  const sender = /** @type {Window | null} */ (source);
  if (data?.isSpeakersFrame && sender?.parent.opener === window) {
    twin = sender;
    live.forEach((_, index) => tellTwin(index));
  } else if (sender === twin && live[data?.index]) {
    const part = live[data.index];
    if (part.show) part.show(data.state);
    else part.dispatchEvent(new CustomEvent("show", { detail: data.state }));
  }
});
twin?.postMessage({ isSpeakersFrame }, "*");
