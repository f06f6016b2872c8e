// An explorer's controls choose among pictures that were drawn when the site was built.
for (const form of document.querySelectorAll("form.explorer")) {
  const pictures = JSON.parse(form.querySelector("script").textContent);
  const inputs = [...form.querySelectorAll("input, select")];
  const names = [...form.querySelectorAll(".name")].map((name) => name.textContent);
  const image = form.querySelector("img");
  const moved = form.querySelector(".moved");
  let settled = pictures[0]; // as it was when the last drag ended
  let shown = settled;
  let touched = []; // the controls that the reader has moved, the latest last

  // Not every combination was drawn. The nearest one moves few controls, and spares those that were moved last.
  const distance = (picture, from) =>
    picture.at.reduce((sum, stop, i) => {
      const steps = Math.abs(stop - from.at[i]);
      return sum + (steps && 1000 * 2 ** (touched.indexOf(i) + 1) + steps);
    }, 0);
  const nearestFirst = (some, from) => [...some].sort((a, b) => distance(a, from) - distance(b, from));

  const show = (picture) => {
    shown = picture;
    Object.assign(image, { src: picture.src, alt: picture.alt });
    inputs.forEach((input, i) => {
      input.value = picture.at[i];
      if (input.type !== "range") return;
      input.setAttribute("aria-valuetext", picture.texts[i]);
      input.nextElementSibling.textContent = picture.texts[i];
    });
  };
  // One at a time, so that the picture that the reader asks for never waits behind the others.
  let wanted;
  const fetchAhead = async (some) => {
    wanted = some;
    for (const picture of some.filter((other) => !other.copy)) {
      if (wanted !== some) return;
      await new Promise((done) => {
        picture.copy = Object.assign(new Image(), { onload: done, onerror: done, src: picture.src });
      });
    }
  };

  inputs.forEach((input, i) => {
    input.addEventListener("input", () => {
      touched = [...touched.filter((other) => other !== i), i];
      const fitting = pictures.filter((picture) => picture.at[i] === Number(input.value));
      show(nearestFirst(fitting, settled)[0]);
      const others = names.flatMap((name, j) =>
        j !== i && shown.at[j] !== settled.at[j] ? `${name} is now ${shown.texts[j]}` : [],
      );
      moved.textContent = others.length ? `That combination was not drawn, so ${others.join(", and ")}.` : "";
      fetchAhead(nearestFirst(pictures, shown));
    });
    input.addEventListener("change", () => (settled = shown));
  });

  // Until a control moves, only the pictures one step away are fetched, and only once the explorer is in sight.
  const stepsFromStart = (picture) => picture.at.reduce((sum, stop, i) => sum + Math.abs(stop - pictures[0].at[i]), 0);
  new IntersectionObserver(([entry]) => {
    if (entry.isIntersecting) fetchAhead(pictures.filter((picture) => stepsFromStart(picture) === 1));
  }).observe(form);
  show(settled);
}
