// What is wrong with the slide on show: something cut off, overlapping, or too small to read from the back.
() => {
  const sheet = document.querySelector("section.present .sheet");
  const faults = new Set();
  const box = (element) => element.getBoundingClientRect();
  const top = sheet.querySelector(".body") ? box(sheet.querySelector("h2")).bottom : 0;
  const parts = sheet.querySelectorAll(".body :is(p, li, pre, table, img, label, mjx-math, few-labels-playground), h1");
  for (const part of [...parts].filter((part) => part.checkVisibility() && !part.matches(".limits"))) {
    const { left, right, bottom } = box(part);
    if (box(part).top < top - 1 || bottom > 700) faults.add("too tall");
    if (left < 30 || right > 1250 || (part.matches("pre") && part.scrollWidth > part.clientWidth)) faults.add("too wide");
    if (!part.matches("img, few-labels-playground") && parseFloat(getComputedStyle(part).fontSize) < 26) faults.add("small type");
  }
  for (const image of sheet.querySelectorAll("img")) {
    if (image.closest("few-labels-playground")) continue; // its still picture, which is not on show
    const scale = Math.min(box(image).width / image.naturalWidth, box(image).height / image.naturalHeight);
    if (!(scale >= 0.8)) faults.add(`a picture at ${Math.round(100 * scale)}% of its size`);
    if (box(image).bottom > box(image.parentElement).bottom + 1) faults.add("a picture overlaps");
  }
  if (sheet.querySelector("mjx-merror") || /\$|\\\(|\*\*/.test([...sheet.querySelectorAll("h2, p, li")].map((p) => p.innerText).join()))
    faults.add("markup on show");
  return [...faults];
}
