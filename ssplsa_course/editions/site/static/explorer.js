// @ts-check
// An explorer's controls choose among pictures that were drawn when the site was built. Not every combination was
// drawn, and moving one control never moves another: a slider skips the missing stops, and a menu grays them out.

/** @typedef {{at: number[], texts: string[], wide: string, narrow: string, title: string, copy?: object}} Drawn */

/** @param {HTMLFormElement} form */
function connectExplorer(form) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (form.querySelector(selector));
  /** @type {Drawn[]} */
  const pictures = JSON.parse(find("script").textContent ?? "");
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  const source = form.querySelector("source");
  let shown = pictures[0];

  const within = (/** @type {number} */ control) =>
    pictures.filter(({ at }) => at.every((stop, i) => i === control || stop === shown.at[i]));
  const nStops = (/** @type {number} */ control) => new Set(pictures.map(({ at }) => at[control])).size;

  /** @param {Drawn} picture */
  function show(picture) {
    shown = picture;
    const alt = `${picture.title.replace(/\.$/, "")}. ${form.dataset.description}`;
    Object.assign(find("img"), { src: picture.wide, alt });
    if (source) {
      source.srcset = picture.narrow;
      find(".title").textContent = picture.title;
    }
    inputs.forEach((input, i) => {
      input.value = String(picture.at[i]);
      const drawn = within(i).map(({ at }) => at[i]);
      input.querySelectorAll("option").forEach((option, stop) => (option.disabled = !drawn.includes(stop)));
      input.parentElement?.classList.toggle("fixed", drawn.length === 1);
      if (!input.nextElementSibling) return;
      input.ariaValueText = picture.texts[i];
      input.nextElementSibling.textContent = picture.texts[i];
    });
    const limited = [...form.querySelectorAll(".name")].filter((_, i) => within(i).length < nStops(i));
    find(".limits").hidden = !limited.length || picture === pictures[0];
    find(".limits span").textContent =
      `From here, not all were drawn: ${limited.map((n) => n.textContent).join(", ")}.`;
    form.dataset.shown = String(pictures.indexOf(picture));
  }

  // One at a time, so that the picture that the reader asks for never waits behind the others.
  let wanted = pictures;
  /** @param {Drawn[]} some */
  async function fetchAhead(some) {
    wanted = some;
    for (const picture of some.filter((other) => !other.copy && other !== shown)) {
      if (wanted !== some) return;
      const src = source && matchMedia(source.media).matches ? picture.narrow : picture.wide;
      await new Promise((done) => (picture.copy = Object.assign(new Image(), { onload: done, onerror: done, src })));
    }
  }
  const stepsAway = (/** @type {Drawn} */ { at }) => at.reduce((sum, stop, i) => sum + Math.abs(stop - shown.at[i]), 0);

  inputs.forEach((input, i) => {
    let isDragged = false;
    input.addEventListener("pointerdown", () => (isDragged = true));
    input.addEventListener("keydown", () => (isDragged = false));
    input.addEventListener("input", () => {
      const [from, to] = [shown.at[i], Number(input.value)];
      // A key goes on to the next stop that was drawn, and a finger gets the nearest.
      const onTheWay = within(i).filter(({ at }) => isDragged || (at[i] - from) * (to - from) > 0);
      show(onTheWay.sort((a, b) => Math.abs(a.at[i] - to) - Math.abs(b.at[i] - to))[0] ?? shown);
      fetchAhead(inputs.flatMap((_, j) => within(j)).sort((a, b) => stepsAway(a) - stepsAway(b)));
      form.dispatchEvent(new Event("change", { bubbles: true }));
    });
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    show(pictures[0]);
    form.dispatchEvent(new Event("change", { bubbles: true }));
  });
  form.addEventListener("show", (event) => show(pictures[/** @type {CustomEvent} */ (event).detail]));

  // Until a control moves, only the pictures one step away are fetched, and only once the explorer is in sight.
  new IntersectionObserver(([entry]) => {
    if (entry.isIntersecting) fetchAhead(pictures.filter((picture) => stepsAway(picture) === 1));
  }).observe(form);
  show(shown);
}

for (const form of document.forms) if (form.matches(".explorer")) connectExplorer(form);
