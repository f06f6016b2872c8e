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
  keyboardCondition: (event) => !event.target.closest(".explorer"),
  plugins: [RevealNotes],
});

// While a control has the focus, the arrows move it. Space, Escape and a presenter's clicker go back to the slides.
const ways = { PageDown: Reveal.next, " ": Reveal.next, PageUp: Reveal.prev, Escape: () => {} };
for (const form of document.querySelectorAll(".explorer")) {
  form.addEventListener("keydown", (event) => {
    if (!(event.key in ways)) return;
    event.preventDefault();
    event.target.blur();
    ways[event.key]();
  });
}
