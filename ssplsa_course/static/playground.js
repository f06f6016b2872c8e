// @ts-check
// <few-labels-playground>: models that learn from a few labeled points, for notebooks, the site and the slides.
// It has four parts: the models, the scenes that they play in, the drawing, and the element with its controls.
(() => {
  "use strict";
  const TAG = "few-labels-playground";
  if (customElements.get(TAG)) return; // each notebook cell brings a copy

  /** @typedef {{x: number, y: number}} Place  x is from 0 to 1, and y from 0 to HEIGHT */
  /** @typedef {Place & {truth: number, known: boolean}} Point  a model may read `truth` only if it is `known` */
  /** @typedef {Point & {counts: number[]}} Doc */
  /** @typedef {number[][]} Table */
  /** @typedef {Place & {weight: number, xx: number, xy: number, yy: number}} Gaussian */
  /** @typedef {{words: Table, mixtures: Table}} Aspects  P(w|α) and P(α|x) */
  /**
   * A model after some iterations.
   * @typedef {object} Fit
   * @property {(place: Place) => number} score  positive for class 1, and negative for class 0
   * @property {number[]} [beliefs]  about each point: from -1 for class 0, through 0 for none, to 1 for class 1
   * @property {number[]} [spread]  label spreading's own score for each point
   * @property {Gaussian[]} [gaussians]
   * @property {Table} [aspects]
   */
  /** @typedef {Generator<Fit, void>} Fits  the start, and then the fit after each iteration */

  const HEIGHT = 0.8;
  const MAX_STEPS = 60;
  const CLASSES = [0, 1];

  const range = (/** @type {number} */ n) => [...Array(n).keys()];
  const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);
  const normalize = (/** @type {number[]} */ row) => {
    const total = sum(row);
    return row.map((value) => (total ? value / total : 1 / row.length));
  };
  const sigmoid = (/** @type {number} */ z) => 1 / (1 + Math.exp(-z));
  /** @type {(a: number[], b: number[]) => number} */
  const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
  /** @type {(a: Place, b: Place) => number} */
  const squaredDistance = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
  /** @type {(value: number, low: number, high: number) => number} */
  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  /** @type {(rows: number[], cost: (row: number) => number) => number} */
  const cheapest = (rows, cost) => rows.reduce((best, row) => (cost(row) < cost(best) ? row : best), rows[0]);
  const unlabeledRows = (/** @type {Point[]} */ points) => range(points.length).filter((i) => !points[i].known);

  /** Seeded random numbers, from a hash of a counter. @param {number} seed */
  function randomSource(seed) {
    const stir = (/** @type {number} */ bits) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
    let counter = seed * 100_003;
    const uniform = () => ((stir(stir(stir(++counter))) >>> 0) + 0.5) / 2 ** 32;
    const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
    return { uniform, normal };
  }
  /** @typedef {ReturnType<typeof randomSource>} Random */

  // ---------------------------------------------------------------------------------------------------------------
  // Models in the plane. Each starts from the labels alone, so its start is also its own supervised baseline.

  /** The class of the nearest point that has one. @param {Point[]} points @param {number[]} beliefs @returns {Fit} */
  function nearestBelief(points, beliefs) {
    const [toClass0, toClass1] = [-1, 1].map((sign) => gapTo(points.filter((_, i) => Math.sign(beliefs[i]) === sign)));
    return { score: (place) => toClass0(place) - toClass1(place) };
  }

  /** The squared distance to the nearest member. Plain arrays: a picture needs a million. @param {Place[]} members */
  function gapTo(members) {
    const [xs, ys] = [Float64Array.from(members, ({ x }) => x), Float64Array.from(members, ({ y }) => y)];
    return (/** @type {Place} */ { x, y }) => {
      let least = 9;
      for (let i = 0; i < xs.length; i++) {
        const distance = (x - xs[i]) ** 2 + (y - ys[i]) ** 2;
        if (distance < least) least = distance;
      }
      return least;
    };
  }

  const signsOfLabels = (/** @type {Point[]} */ points) =>
    points.map((point) => (point.known ? 2 * point.truth - 1 : 0));

  /** @param {Point[]} points @returns {Fits} */
  function* labelsAlone(points) {
    yield nearestBelief(points, signsOfLabels(points));
  }

  /**
   * The M step for one class. `nImagined` points, spread widely, give a Gaussian of one label some width.
   * @param {Point[]} points @param {number[]} responsibilities @param {number} nImagined @returns {Gaussian}
   */
  function fitGaussian(points, responsibilities, nImagined) {
    const [IMAGINED_VARIANCE, LEAST_VARIANCE] = [0.03, 1e-4];
    const count = sum(responsibilities);
    const total = (/** @type {(point: Point) => number} */ term) => dot(responsibilities, points.map(term));
    const [x, y] = [total((p) => p.x) / count, total((p) => p.y) / count];
    const variance = (/** @type {number} */ scatter) =>
      (scatter + nImagined * IMAGINED_VARIANCE) / (count + nImagined) + LEAST_VARIANCE;
    const [xx, yy] = [variance(total((p) => (p.x - x) ** 2)), variance(total((p) => (p.y - y) ** 2))];
    const xy = total((p) => (p.x - x) * (p.y - y)) / (count + nImagined);
    return { x, y, xx, xy, yy, weight: count / points.length };
  }

  /** @param {Gaussian} gaussian @param {Place} place */
  function logJoint({ x, y, xx, xy, yy, weight }, place) {
    const [dx, dy, determinant] = [place.x - x, place.y - y, xx * yy - xy * xy];
    const distance = (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / determinant;
    return Math.log(weight / Math.sqrt(determinant)) - distance / 2;
  }

  /** One Gaussian per class, fitted by EM. A labeled point keeps its class. @param {Point[]} points @returns {Fits} */
  function* gaussianMixture(points) {
    const labeledAs = (/** @type {number} */ y) => points.map((point) => Number(point.known && point.truth === y));
    let gaussians = CLASSES.map((y) => ({ ...fitGaussian(points, labeledAs(y), 2), weight: 0.5 }));
    /** @type {number[] | undefined} */
    let beliefs;
    for (let step = 0; step <= MAX_STEPS; step++) {
      const [first, second] = gaussians;
      const score = (/** @type {Place} */ place) => logJoint(second, place) - logJoint(first, place);
      yield { score, beliefs, gaussians };
      const ofClass1 = points.map((point) => (point.known ? point.truth : sigmoid(score(point))));
      if (beliefs?.every((belief, i) => Math.abs(2 * ofClass1[i] - 1 - belief) < 0.002)) return;
      beliefs = ofClass1.map((p) => 2 * p - 1);
      gaussians = [ofClass1.map((p) => 1 - p), ofClass1].map((own) => fitGaussian(points, own, 0));
    }
  }

  /**
   * Logistic regression on ten times the coordinates, with C = 1 and balanced classes.
   * @param {Place[]} places
   * @param {number[]} labels
   */
  function logistic(places, labels) {
    const features = (/** @type {Place} */ { x, y }) => [10 * x - 5, 10 * y - 4, 1];
    /** @type {(a: number[], b: number[]) => number[]} */
    const cross = (a, b) => range(3).map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
    const rows = places.map(features);
    const classWeights = [labels.length - sum(labels), sum(labels)].map((count) => labels.length / (2 * count));
    let weights = [0, 0, 0];
    for (let newtonStep = 0; newtonStep < 30; newtonStep++) {
      const gradient = [weights[0], weights[1], 0]; // the intercept has no penalty
      const hessian = range(3).map((i) => range(3).map((j) => Number(i === j && i < 2)));
      rows.forEach((row, n) => {
        const [p, weight] = [sigmoid(dot(weights, row)), classWeights[labels[n]]];
        for (let i = 0; i < 3; i++) {
          gradient[i] += weight * (p - labels[n]) * row[i];
          for (let j = 0; j < 3; j++) hessian[i][j] += weight * p * (1 - p) * row[i] * row[j];
        }
      });
      if (dot(gradient, gradient) < 1e-14) break;
      const adjugate = range(3).map((i) => cross(hessian[(i + 1) % 3], hessian[(i + 2) % 3]));
      weights = weights.map((weight, i) => weight - dot(adjugate[i], gradient) / dot(adjugate[0], hessian[0]));
    }
    return (/** @type {Place} */ place) => dot(weights, features(place));
  }

  /**
   * Each iteration pseudo-labels the surest twentieth of the points, for good.
   * @param {Point[]} points
   * @returns {Fits}
   */
  function* selfTraining(points) {
    const signs = signsOfLabels(points);
    while (true) {
      const labels = signs.filter(Boolean).map((sign) => Number(sign > 0));
      const score = logistic(
        points.filter((_, i) => signs[i]),
        labels,
      );
      yield { score, beliefs: [...signs] };
      const scores = points.map(score);
      const open = range(points.length).filter((i) => !signs[i]);
      if (!open.length) return;
      open.sort((i, j) => Math.abs(scores[j]) - Math.abs(scores[i]));
      for (const i of open.slice(0, Math.ceil(points.length / 20))) signs[i] = scores[i] > 0 ? 1 : -1;
    }
  }

  /** For each point, those that are among its ten nearest, or that have it among theirs. @param {Point[]} points */
  function neighborGraph(points) {
    const linked = points.map(() => /** @type {Set<number>} */ (new Set()));
    points.forEach((point, i) => {
      const distances = Float64Array.from(points, (other) => squaredDistance(point, other));
      const reach = distances.slice().sort()[10];
      distances.forEach((distance, j) => {
        if (distance > reach || i === j) return;
        linked[i].add(j);
        linked[j].add(i);
      });
    });
    return linked.map((neighbors) => [...neighbors]);
  }

  /**
   * Label spreading. With two classes, the difference of their columns is enough.
   * @param {Point[]} points
   * @returns {Fits}
   */
  function* labelSpreading(points) {
    const ALPHA = 0.99;
    const [graph, labels] = [neighborGraph(points), signsOfLabels(points)];
    let spread = labels;
    for (let step = 0; step <= MAX_STEPS; step++) {
      yield { ...nearestBelief(points, spread), beliefs: spread.map(Math.sign), spread };
      const sent = spread.map((value, i) => value / Math.sqrt(graph[i].length));
      const received = graph.map((neighbors) => sum(neighbors.map((j) => sent[j])) / Math.sqrt(neighbors.length));
      spread = received.map((value, i) => ALPHA * value + (1 - ALPHA) * labels[i]);
    }
  }

  // ---------------------------------------------------------------------------------------------------------------
  // PLSA on three words, as in ssplsa_core. Aspect α starts in class α mod 2.

  const WORDS = ["bread", "jam", "guitar"];
  const [LEFT, TOP, RIGHT] = [
    { x: 0.1, y: 0.73 },
    { x: 0.5, y: 0.08 },
    { x: 0.9, y: 0.73 },
  ];
  const [SMOOTHING, FLOOR, SUPERVISED_STEPS, PREDICT_STEPS, RELABEL_STEPS, PLSA_STEPS] = [0.03, 1e-20, 15, 15, 5, 30];

  const placeOf = (/** @type {number[]} */ words) => ({
    x: dot(words, [LEFT.x, TOP.x, RIGHT.x]),
    y: dot(words, [LEFT.y, TOP.y, RIGHT.y]),
  });
  const wordsAt = (/** @type {Place} */ { x, y }) => {
    const top = (LEFT.y - y) / (LEFT.y - TOP.y);
    const right = (x - LEFT.x) / (RIGHT.x - LEFT.x) - top / 2;
    return [1 - top - right, top, right].map((fraction) => Math.max(fraction, 1e-6));
  };
  const ownClass = (/** @type {Table} */ words) =>
    words.map((_, aspect) => CLASSES.map((y) => Number(aspect % 2 === y)));
  /** @type {(table: Table, position: number) => number[]} */
  const column = (table, position) => table.map((row) => row[position]);

  /** One EM step, with g(x,α) = weights[x][α]. @param {Doc[]} docs @param {Aspects} now @param {Table} weights */
  function emStep(docs, { words, mixtures }, weights) {
    const wordCounts = words.map(() => WORDS.map(() => SMOOTHING));
    const aspectCounts = docs.map(({ counts }, x) => {
      const own = words.map(() => 0);
      counts.forEach((n, w) => {
        const responsibilities = normalize(words.map((row, a) => (mixtures[x][a] + FLOOR) * weights[x][a] * row[w]));
        responsibilities.forEach((responsibility, a) => {
          own[a] += n * responsibility;
          wordCounts[a][w] += n * responsibility;
        });
      });
      return own;
    });
    return { words: wordCounts.map(normalize), mixtures: aspectCounts.map(normalize), aspectCounts };
  }

  /**
   * P(α|x) from the words alone. Plain loops: a picture needs thousands.
   * @param {number[]} counts
   * @param {Table} words
   */
  function foldIn(counts, words, nSteps = PREDICT_STEPS) {
    const [mixture, ratios] = [words.map(() => 1), [0, 0, 0]];
    for (let step = 0; step < nSteps; step++) {
      for (let w = 0; w < 3; w++) {
        let probability = FLOOR;
        for (let a = 0; a < words.length; a++) probability += mixture[a] * words[a][w];
        ratios[w] = counts[w] / probability;
      }
      for (let a = 0; a < words.length; a++) {
        mixture[a] *= ratios[0] * words[a][0] + ratios[1] * words[a][1] + ratios[2] * words[a][2];
      }
    }
    return normalize(mixture);
  }

  /** @param {Table} words @param {Table} classGivenAspect @returns {Fit} */
  function aspectFit(words, classGivenAspect) {
    const leanings = classGivenAspect.map(([food, music]) => music - food);
    // No score is shown outside the triangle, where the fractions sum to over 1. The boundary needs a small margin.
    const score = (/** @type {Place} */ place) => {
      const fractions = wordsAt(place);
      return sum(fractions) > 1.15 ? 0 : dot(foldIn(fractions, words), leanings);
    };
    return { aspects: words, score };
  }

  /** @param {Doc[]} docs @param {Aspects} start @returns {Fits} */
  function* plainPlsa(docs, start) {
    const weights = docs.map(() => start.words.map(() => 1));
    let now = start;
    for (let step = 0; step <= MAX_STEPS; step++) {
      yield { aspects: now.words, score: () => 0 };
      now = emStep(docs, now, weights);
    }
  }

  /** The start and each step, for the labeled documents. @param {Doc[]} docs @param {Aspects} start */
  function supervisedSteps(docs, { words, mixtures }) {
    const labeled = docs.filter((doc) => doc.known);
    const weights = labeled.map((doc) => column(ownClass(words), doc.truth));
    const steps = [{ words, mixtures: mixtures.filter((_, x) => docs[x].known) }];
    for (const step of range(SUPERVISED_STEPS)) steps.push(emStep(labeled, steps[step], weights));
    return steps;
  }

  /** @param {Doc[]} docs @param {Aspects} start @returns {Fits} */
  function* supervisedPlsa(docs, start) {
    for (const { words } of supervisedSteps(docs, start)) yield aspectFit(words, ownClass(words));
  }

  /**
   * The supervised model, with a uniform P(α|x) for each unlabeled document.
   * @param {Doc[]} docs
   * @param {Aspects} start
   */
  function supervisedStart(docs, start) {
    const { words, mixtures } = supervisedSteps(docs, start)[SUPERVISED_STEPS];
    let nLabeled = 0;
    return { words, mixtures: docs.map((doc) => (doc.known ? mixtures[nLabeled++] : normalize(words.map(() => 1)))) };
  }

  /** Σ N(x,α) over the documents with each label. @type {(counts: Table, labels: number[], n: number) => Table} */
  const sumByLabel = (counts, labels, nLabels) =>
    counts[0].map((_, a) =>
      range(nLabels).map((label) => sum(counts.map((row, x) => (labels[x] === label ? row[a] : 0)))),
    );

  /** @param {Doc[]} docs @param {Aspects} start @returns {Fits} */
  function* fakeLabelPlsa(docs, start) {
    const FAKE = 2;
    const labels = docs.map((doc) => (doc.known ? doc.truth : FAKE));
    let now = supervisedStart(docs, start);
    let labelGivenAspect = ownClass(now.words).map((row) => normalize([...row, 1]));
    for (let step = 0; step <= PLSA_STEPS; step++) {
      yield aspectFit(now.words, labelGivenAspect);
      const next = emStep(
        docs,
        now,
        labels.map((label) => column(labelGivenAspect, label)),
      );
      labelGivenAspect = sumByLabel(next.aspectCounts, labels, FAKE + 1).map(normalize);
      now = next;
    }
  }

  /**
   * The hard mislabeling model, which renews its pseudo-labels.
   * @param {Doc[]} docs
   * @param {Aspects} start
   * @returns {Fits}
   */
  function* mislabelingPlsa(docs, start) {
    let now = supervisedStart(docs, start);
    const fixed = ownClass(now.words);
    let pseudoGivenClass = CLASSES.map((y) => CLASSES.map((k) => 0.5 * Number(k === y) + 0.25)); // β, transposed
    for (let step = 0; step <= PLSA_STEPS; step++) {
      const music = (/** @type {Doc} */ doc) =>
        dot(foldIn(doc.counts, now.words, step ? RELABEL_STEPS : PREDICT_STEPS), column(fixed, 1));
      const pseudoLabels = docs.map((doc) => (doc.known ? -1 : Number(music(doc) > 0.500005)));
      yield { ...aspectFit(now.words, fixed), beliefs: pseudoLabels.map((label) => 2 * label - 1) };
      const weights = docs.map((doc, x) =>
        doc.known ? column(fixed, doc.truth) : fixed.map((_, a) => pseudoGivenClass[a % 2][pseudoLabels[x]] + FLOOR),
      );
      const next = emStep(docs, now, weights);
      const counts = sumByLabel(next.aspectCounts, pseudoLabels, 2);
      pseudoGivenClass = CLASSES.map((y) => normalize(CLASSES.map((k) => dot(column(counts, k), column(fixed, y)))));
      now = next;
    }
  }

  /** A model that learns one iteration at a time. */
  class Run {
    /** @param {Fits} fits */
    constructor(fits) {
      this.fits = fits;
      this.start = /** @type {Fit} */ (fits.next().value);
      this.fit = this.start;
      this.upcoming = fits.next();
    }
    step() {
      if (this.upcoming.done) return;
      this.fit = this.upcoming.value;
      this.upcoming = this.fits.next();
    }
    finish() {
      while (!this.upcoming.done) this.step();
      return this.fit;
    }
  }

  // ---------------------------------------------------------------------------------------------------------------
  // Scenes. Each is made anew from the state, so that the state alone says what is on show.

  /**
   * @typedef {object} State
   * @property {string} data
   * @property {string} model
   * @property {number} aspects
   * @property {number} ratio
   * @property {number} size  the number of points in the plane
   * @property {number} seed
   * @property {number} step
   * @property {number[]} tapped  the points whose label the reader showed or hid
   * @property {Table} placed  a row, x and y for each point that the reader moved or added
   */
  /** @typedef {{name: string, line: string, fraction: number, text: string}} Bar */
  /**
   * @typedef {object} Scene
   * @property {() => void} step
   * @property {() => boolean} isDone
   * @property {(pen: Pen) => void} draw
   * @property {() => Bar[]} bars
   * @property {() => string} story  what is happening, in a sentence or two
   * @property {() => Place | undefined} query  the point that the model would ask about
   * @property {(place: Place) => [number, Place] | undefined} pointAt  its row, and where it is
   * @property {boolean} [isMovable]
   * @property {Point[]} points
   */

  /** Each gives a point of the class `y`, unless it says otherwise. */
  const DATA = /** @type {Record<string, (y: number, random: Random) => Place & {truth?: number}>} */ ({
    blobs: (y, { normal }) => {
      const [along, across] = [0.14 * normal(), 0.045 * normal() + 0.25 * (y - 0.5)];
      return { x: 0.5 + 0.8 * along + 0.6 * across, y: 0.4 + 0.6 * along - 0.8 * across };
    },
    moons: (y, { uniform, normal }) => {
      const [angle, side] = [Math.PI * uniform(), 2 * y - 1];
      const [x, height] = [0.14 - 0.28 * Math.cos(angle), 0.33 * Math.sin(angle) - 0.08];
      return { x: 0.5 + side * x + 0.02 * normal(), y: 0.4 + side * height + 0.02 * normal() };
    },
    uneven: (y, { uniform, normal }) =>
      y && uniform() < 0.25
        ? { x: 0.8 + 0.04 * normal(), y: 0.3 + 0.04 * normal() }
        : { x: 0.38 + 0.12 * normal(), y: 0.42 + 0.12 * normal(), truth: 0 },
    misleading: (side, { normal }) => {
      const y = 0.4 + 0.12 * normal();
      return { x: 0.27 + 0.46 * side + 0.07 * normal(), y, truth: Number(y > 0.4) };
    },
  });
  const PLANE_MODELS = /** @type {Record<string, (points: Point[]) => Fits>} */ ({
    alone: labelsAlone,
    mixture: gaussianMixture,
    "self-training": selfTraining,
    spreading: labelSpreading,
  });
  const PLSA_MODELS = /** @type {Record<string, (docs: Doc[], start: Aspects) => Fits>} */ ({
    plsa: plainPlsa,
    supervised: supervisedPlsa,
    fake: fakeLabelPlsa,
    mislabeling: mislabelingPlsa,
  });
  const NAMES = /** @type {Record<string, string>} */ ({
    blobs: "two blobs",
    moons: "two moons",
    uneven: "uneven classes",
    misleading: "clusters that mislead",
    alone: "labels alone",
    mixture: "Gaussian mixture",
    "self-training": "self-training",
    spreading: "label spreading",
    plsa: "PLSA, no labels",
    supervised: "supervised PLSA",
    fake: "fake label",
    mislabeling: "mislabeling model",
  });
  const STORIES = /** @type {Record<string, string>} */ ({
    alone: "Each place gets the class of the nearest label. The gray points are not used.",
    mixture: "EM moves each ellipse to the points that it explains best.",
    "self-training": "The surest predictions become pseudo-labels, and the model trains on them too.",
    spreading: "Each point passes its class on to its nearest neighbors.",
    plsa: "EM moves the aspects (stars), until the documents are close to mixtures of them.",
    supervised: "The aspects (stars) move to the labeled documents. The gray ones are not used.",
    fake: "The gray documents carry the fake label, and move the aspects (stars) too.",
    mislabeling: "The gray documents get pseudo-labels, and move the aspects (stars) too.",
  });

  const inView = (/** @type {Place} */ { x, y }) => ({ x: clamp(x, 0.02, 0.98), y: clamp(y, 0.02, HEIGHT - 0.02) });
  /** @type {(n: number, noun: string) => string} */
  const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

  /** The first `perClass` points of each class have a label, and a tap turns that around. */
  /** @type {(points: Point[], perClass: number, tapped: number[]) => void} */
  function giveLabels(points, perClass, tapped) {
    for (const y of CLASSES) {
      const members = points.filter((point) => point.truth === y);
      members.forEach((point, i) => (point.known = i < perClass));
    }
    for (const point of tapped.map((row) => points[row]).filter(Boolean)) {
      const isLastOfItsClass = point.known && !points.some((p) => p !== point && p.known && p.truth === point.truth);
      point.known = isLastOfItsClass || !point.known;
    }
  }

  /** @param {Point[]} points @param {string} name @param {string} line @param {Fit} fit @returns {Bar} */
  function accuracyBar(points, name, line, fit) {
    const fraction = points.filter((point) => Number(fit.score(point) > 0) === point.truth).length / points.length;
    return { name, line, fraction, text: `${Math.round(100 * fraction)}% right` };
  }

  /**
   * Uncertainty sampling: the unlabeled point of which the model is least sure.
   * @param {Point[]} points
   * @param {Fit} fit
   */
  function leastSure(points, fit) {
    const scores = fit.spread ?? points.map(fit.score);
    return cheapest(unlabeledRows(points), (i) => Math.abs(scores[i]));
  }

  /** What the plane and the triangle have in common. @param {Point[]} points @param {Run} run */
  function pointScene(points, run) {
    return {
      points,
      step: () => run.step(),
      isDone: () => Boolean(run.upcoming.done),
      query: () => points[leastSure(points, run.fit)],
      /** @type {Scene["pointAt"]} */
      pointAt(place) {
        const row = cheapest(range(points.length), (i) => squaredDistance(points[i], place));
        return squaredDistance(points[row], place) < 0.045 ** 2 ? [row, points[row]] : undefined;
      },
    };
  }

  /** @param {State} state @param {boolean} isRace @returns {Scene} */
  function plane({ data, model, size, seed, tapped, placed }, isRace) {
    const random = randomSource(seed);
    const points = range(size).map((i) => {
      const drawn = DATA[data](i % 2, random);
      return { ...inView(drawn), truth: drawn.truth ?? i % 2, known: false };
    });
    const drawn = [...points];
    for (const [row, x, y] of placed) {
      const { truth } = points[row] ?? drawn[cheapest(range(size), (i) => squaredDistance(drawn[i], { x, y }))];
      points[Math.min(row, points.length)] = { ...inView({ x, y }), truth, known: false };
    }
    const perClass = data === "misleading" ? 4 : 1; // with one, the labels alone could not do better
    giveLabels(points, perClass, tapped);
    const nLabels = points.length - unlabeledRows(points).length;
    const run = new Run(PLANE_MODELS[model](points));

    // The rival starts from the same labels, and chooses as many more as the reader did.
    const MOST_QUERIES = 20;
    const nQueries = nLabels - 2 * perClass;
    /** @type {Run | undefined} */
    let rival;
    if (isRace && nQueries > 0 && nQueries <= MOST_QUERIES) {
      const own = points.map((point) => ({ ...point }));
      giveLabels(own, perClass, []);
      for (let asked = 0; asked < nQueries; asked++) {
        own[leastSure(own, new Run(PLANE_MODELS[model](own)).finish())].known = true;
      }
      rival = new Run(PLANE_MODELS[model](own));
    }
    const baseline = accuracyBar(points, "labels alone", "dashed", run.start);
    const baselineField = fieldOf(run.start);
    return {
      ...pointScene(points, run),
      isMovable: true,
      step() {
        run.step();
        rival?.step();
      },
      isDone: () => Boolean(run.upcoming.done && (rival?.upcoming.done ?? true)),
      draw(pen) {
        pen.boundaries(fieldOf(run.fit), baselineField);
        pen.points(points, run.fit.beliefs);
        run.fit.gaussians?.forEach((gaussian, y) => pen.ellipse(gaussian, y));
      },
      bars: () => [
        baseline,
        ...(model === "alone" ? [] : [accuracyBar(points, NAMES[model], "solid", run.fit)]),
        ...(rival
          ? [accuracyBar(points, `if the model had chosen the ${counted(nQueries, "label")}`, "", rival.fit)]
          : []),
      ],
      story: () =>
        run.fit === run.start && model !== "alone"
          ? `${nLabels} of the ${points.length} points have a label. Tap a gray point to see its label, or press Play.`
          : `${counted(nLabels, "label")}. ${STORIES[model]}`,
    };
  }

  /** @param {State} state @returns {Scene} */
  function triangle({ model, aspects, ratio, seed, tapped }) {
    const [N_DOCS, LENGTH] = [100, 80];
    const { uniform, normal } = randomSource(seed);
    const docs = range(N_DOCS).map((i) => {
      const [truth, jam] = [i % 2, 0.1 + 0.5 * uniform()];
      const guitar = (1 - jam) * clamp(0.27 + 0.46 * truth + 0.1 * normal(), 0, 1);
      const draws = range(LENGTH).map(uniform);
      const [nJam, nEither] = [jam, jam + guitar].map((bound) => draws.filter((draw) => draw < bound).length);
      const counts = [LENGTH - nEither, nJam, nEither - nJam];
      return { ...placeOf(normalize(counts)), counts, truth, known: false };
    });
    /** @type {(nRows: number, nColumns: number) => Table} */
    const randomTable = (nRows, nColumns) =>
      range(nRows).map(() => normalize(range(nColumns).map(() => 1 + uniform())));
    const start = { words: randomTable(aspects, 3), mixtures: randomTable(N_DOCS, aspects) };
    const hasLabels = model !== "plsa";
    if (hasLabels) giveLabels(docs, Math.round((ratio * N_DOCS) / 2), tapped);
    const run = new Run(PLSA_MODELS[model](docs, start));
    const supervised = hasLabels && model !== "supervised" ? new Run(supervisedPlsa(docs, start)).finish() : undefined;
    const supervisedField = supervised && fieldOf(supervised);
    return {
      ...pointScene(docs, run),
      draw(pen) {
        pen.within([LEFT, TOP, RIGHT], () => hasLabels && pen.boundaries(fieldOf(run.fit), supervisedField));
        [LEFT, TOP, RIGHT].forEach(({ x, y }, w) => pen.text(WORDS[w], x, y + (w === 1 ? -0.035 : 0.04)));
        pen.points(docs, run.fit.beliefs);
        pen.aspects((run.fit.aspects ?? []).map(placeOf), hasLabels);
      },
      bars: () => [
        ...(supervised ? [accuracyBar(docs, "labels alone", "dashed", supervised)] : []),
        ...(hasLabels ? [accuracyBar(docs, NAMES[model], "solid", run.fit)] : []),
      ],
      story: () =>
        run.fit === run.start
          ? "Each point is a document. The closer it is to a corner, the more it uses that word. Press Play."
          : STORIES[model],
    };
  }

  /** Sorted points on a line, which change class at one place. @param {State} state @returns {Scene} */
  function line({ seed, tapped }) {
    const [N, YOURS, MAGNIFIED, RANDOM] = [150, 0.16, 0.38, 0.7];
    const { uniform } = randomSource(seed);
    const threshold = 1 + Math.floor(uniform() * (N - 1));
    /** @type {(y: number, from: number, to: number) => (row: number) => Point} */
    const laidOut = (y, from, to) => (row) => {
      return { x: 0.05 + (0.9 * (row - from)) / (to - from), y, truth: Number(row >= threshold), known: false };
    };
    /** The last point that is known to be of class 0, and the first of class 1. @param {number[]} asked */
    const bounds = (asked) => [
      Math.max(0, ...asked.filter((row) => row < threshold)),
      Math.min(N - 1, ...asked.filter((row) => row >= threshold)),
    ];
    const isFound = (/** @type {number[]} */ asked) => bounds(asked)[1] - bounds(asked)[0] === 1;
    const lots = range(N).map(uniform);
    const inRandomOrder = range(N).slice(1, -1);
    inRandomOrder.sort((i, j) => lots[i] - lots[j]);
    /** @type {number[]} */
    const atRandom = [];
    const yours = tapped.filter((row) => row < N);
    const [low, high] = bounds(yours);
    const [overview, magnified] = [laidOut(YOURS, 0, N - 1), laidOut(MAGNIFIED, low, high)];
    const open = range(high).slice(low + 1);

    /** @type {(pen: Pen, rows: number[], asked: number[], layout: (row: number) => Point) => void} */
    const drawRow = (pen, rows, asked, layout) => {
      const [from, to] = bounds(asked);
      pen.band(layout(from), layout(to));
      const unasked = rows.filter((row) => !asked.includes(row));
      pen.points(unasked.map(layout));
      // The answers stand a little higher, and only the two that still matter are large.
      const answered = rows.filter((row) => asked.includes(row)).map((row) => layout(row));
      pen.points(
        answered.map((point) => ({ ...point, y: point.y - 0.028 })),
        answered.map(({ truth }) => 2 * truth - 1),
      );
      pen.points([from, to].map((row) => ({ ...layout(row), known: true })));
    };
    /** @type {(name: string, asked: number[]) => Bar} */
    const queriesBar = (name, asked) => {
      const text = isFound(asked) ? `found with ${asked.length}` : `${asked.length} so far`;
      return { name, line: "", fraction: asked.length / N, text };
    };
    return {
      points: range(N).map(overview),
      step: () => void (isFound(atRandom) || atRandom.push(inRandomOrder[atRandom.length])),
      isDone: () => isFound(atRandom),
      query: () => (open.length ? magnified(Math.round((low + high) / 2)) : undefined),
      pointAt(place) {
        const layout = place.y < (YOURS + MAGNIFIED) / 2 - 0.03 ? overview : magnified;
        const row = cheapest(open, (other) => Math.abs(layout(other).x - place.x));
        return open.length && place.y < MAGNIFIED + 0.12 ? [row, layout(row)] : undefined;
      },
      draw(pen) {
        pen.text("your queries", 0.5, YOURS - 0.09);
        drawRow(pen, range(N), yours, overview);
        pen.text("the shaded part, magnified", 0.5, MAGNIFIED - 0.09);
        drawRow(pen, [low, ...open, high], yours, magnified);
        pen.text("random queries", 0.5, RANDOM - 0.09);
        drawRow(pen, range(N), atRandom, laidOut(RANDOM, 0, N - 1));
      },
      bars: () => [queriesBar("your queries", yours), queriesBar("random queries", atRandom)],
      story: () =>
        open.length
          ? `The class changes somewhere in the shaded part. Tap one of its ${counted(open.length, "gray point")} to ask.`
          : "You have found the threshold. Press Play to see how many random queries it takes.",
    };
  }

  /**
   * @typedef {object} Kind
   * @property {(state: State, isRace: boolean) => Scene} make
   * @property {Partial<State>} start
   * @property {Record<string, (string | number)[]>} options  the values of its menus and sliders
   * @property {number} pause  between the steps of Play, in ms
   */
  const SCENES = /** @type {Record<string, Kind>} */ ({
    plane: {
      make: plane,
      start: { model: "mixture" },
      options: { data: Object.keys(DATA), model: Object.keys(PLANE_MODELS) },
      pause: 200,
    },
    triangle: {
      make: triangle,
      start: { model: "mislabeling" },
      options: { model: Object.keys(PLSA_MODELS), aspects: [2, 3, 4, 6], ratio: [0.02, 0.04, 0.1, 0.2, 0.5, 1] },
      pause: 200,
    },
    line: { make: line, start: {}, options: {}, pause: 60 },
  });

  // ---------------------------------------------------------------------------------------------------------------
  // Drawing. The ink is the page's text color and every fill is translucent, so that it suits light and dark pages.

  const [COLUMNS, ROWS] = [50, 40];
  const RGB = [
    [30, 136, 210],
    [226, 134, 0],
  ];
  const GRAY = "#8a8a8a";
  const colorOf = (/** @type {number} */ y) => `rgb(${RGB[y].join()})`;

  /** A fit's score at each corner of a grid. @param {Fit} fit */
  const fieldOf = (fit) =>
    range(ROWS + 1).map((j) => range(COLUMNS + 1).map((i) => fit.score({ x: i / COLUMNS, y: j / COLUMNS })));

  class Pen {
    /** Clears the canvas. Lengths are fractions of its width. @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
      const pixels = Math.round(canvas.clientWidth * devicePixelRatio) || 400;
      if (canvas.width !== pixels) Object.assign(canvas, { width: pixels, height: Math.round(HEIGHT * pixels) });
      this.ink = getComputedStyle(canvas).color;
      this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      this.context.setTransform(pixels, 0, 0, pixels, 0, 0);
      this.context.clearRect(0, 0, 1, 1);
      this.context.lineCap = "round";
      this.context.lineJoin = "round";
    }

    /**
     * @param {(path: CanvasPath) => void} trace
     * @param {{fill?: string, stroke?: string, width?: number, alpha?: number}} style
     */
    paint(trace, { fill, stroke, width = 0.005, alpha = 1 }) {
      if (fill) this.context.fillStyle = fill;
      if (stroke) Object.assign(this.context, { strokeStyle: stroke, lineWidth: width });
      this.context.globalAlpha = alpha;
      this.context.beginPath();
      trace(this.context);
      if (fill) this.context.fill();
      if (stroke) this.context.stroke();
      this.context.globalAlpha = 1;
    }

    /** @param {CanvasPath} path @param {Place[]} corners */
    static polygon(path, corners) {
      corners.forEach(({ x, y }, i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
      path.closePath();
    }

    /** A square is of class 0, a triangle of class 1, and a circle of none. */
    /** @type {(path: CanvasPath, place: Place, shape: number, radius: number) => void} */
    static marker(path, { x, y }, shape, r) {
      if (shape === 0) path.rect(x - r, y - r, 2 * r, 2 * r);
      else if (shape === 1)
        Pen.polygon(path, [
          { x, y: y - 1.4 * r },
          { x: x + 1.3 * r, y: y + r },
          { x: x - 1.3 * r, y: y + r },
        ]);
      else path.arc(x, y, r, 0, 2 * Math.PI);
    }

    /** @param {Point[]} points @param {number[]} [beliefs] */
    points(points, beliefs) {
      points.forEach((point, i) => {
        if (point.known) return;
        const belief = beliefs?.[i] ?? 0;
        const shape = Math.abs(belief) > 0.5 ? Number(belief > 0) : -1;
        const style = { fill: shape < 0 ? GRAY : colorOf(shape), alpha: 0.75 };
        this.paint((path) => Pen.marker(path, point, shape, shape < 0 ? 0.009 : 0.008), style);
      });
      for (const point of points.filter(({ known }) => known)) {
        this.paint((path) => Pen.marker(path, point, point.truth, 0.019), {
          fill: colorOf(point.truth),
          stroke: this.ink,
        });
      }
    }

    /**
     * The classes' regions, a solid line between them, and a dashed one.
     * @param {Table} field
     * @param {Table} [baseline]
     */
    boundaries(field, baseline) {
      for (const y of CLASSES) {
        const shade = (/** @type {CanvasPath} */ path) =>
          field.forEach((row, j) => {
            let from = 0;
            for (let i = 1; i <= row.length; i++) {
              if (i < row.length && row[i] > 0 === row[from] > 0) continue;
              if (Number(row[from] > 0) === y)
                path.rect((from - 0.5) / COLUMNS, (j - 0.5) / COLUMNS, (i - from) / COLUMNS, 1 / COLUMNS);
              from = i;
            }
          });
        this.paint(shade, { fill: colorOf(y), alpha: 0.11 });
      }
      const hasMoved = !baseline || field.some((row, j) => row.some((score, i) => score !== baseline[j][i]));
      if (baseline) this.paint((path) => Pen.contour(path, baseline, true), { stroke: this.ink, alpha: 0.7 });
      if (hasMoved) this.paint((path) => Pen.contour(path, field, false), { stroke: this.ink, width: 0.008 });
    }

    /** Where the field is 0, cell by cell. @param {CanvasPath} path @param {Table} field @param {boolean} isDashed */
    static contour(path, field, isDashed) {
      const [DX, DY] = [
        [0, 1, 1, 0, 0],
        [0, 0, 1, 1, 0],
      ];
      for (let j = 0; j < ROWS; j++) {
        for (let i = 0; i < COLUMNS; i++) {
          if (isDashed && (i + j) % 2) continue;
          let nCrossings = 0;
          for (let side = 0; side < 4; side++) {
            const from = field[j + DY[side]][i + DX[side]];
            const to = field[j + DY[side + 1]][i + DX[side + 1]];
            if (from > 0 === to > 0) continue;
            const along = from / (from - to);
            const x = (i + DX[side] + along * (DX[side + 1] - DX[side])) / COLUMNS;
            const y = (j + DY[side] + along * (DY[side + 1] - DY[side])) / COLUMNS;
            if (nCrossings++ % 2) path.lineTo(x, y);
            else path.moveTo(x, y);
          }
        }
      }
    }

    /** At two standard deviations. @param {Gaussian} gaussian @param {number} ofClass */
    ellipse({ x, y, xx, xy, yy }, ofClass) {
      const gap = Math.hypot((xx - yy) / 2, xy);
      const [long, short] = [gap, -gap].map((change) => 2 * Math.sqrt((xx + yy) / 2 + change));
      const angle = Math.atan2(2 * xy, xx - yy) / 2;
      this.paint((path) => path.ellipse(x, y, long, short, angle, 0, 2 * Math.PI), { stroke: colorOf(ofClass) });
    }

    /**
     * A star for each, and lines between them, which hold their mixtures.
     * @param {Place[]} places
     * @param {boolean} haveClasses
     */
    aspects(places, haveClasses) {
      for (const pair of places.flatMap((one, a) => places.slice(a + 1).map((other) => [one, other]))) {
        this.paint((path) => Pen.polygon(path, pair), { stroke: "#009e73", alpha: 0.7 });
      }
      places.forEach(({ x, y }, a) => {
        const corners = range(10).map((k) => {
          const [radius, angle] = [k % 2 ? 0.016 : 0.038, (k * Math.PI) / 5];
          return { x: x + radius * Math.sin(angle), y: y - radius * Math.cos(angle) };
        });
        this.paint((path) => Pen.polygon(path, corners), {
          fill: haveClasses ? colorOf(a % 2) : "#009e73",
          stroke: this.ink,
        });
        if (haveClasses) this.text(["food", "music"][a % 2], x + (a % 2 ? 0.1 : -0.09), y);
      });
    }

    /** @param {Place[]} corners @param {() => unknown} draw */
    within(corners, draw) {
      this.context.save();
      this.paint((path) => Pen.polygon(path, corners), { stroke: GRAY });
      this.context.clip();
      draw();
      this.context.restore();
    }

    /** @param {Place} from @param {Place} to */
    band(from, to) {
      this.paint((path) => path.rect(from.x, from.y - 0.05, to.x - from.x, 0.1), { fill: "#009e73", alpha: 0.22 });
    }

    /** @param {Place} place @param {string} color */
    ring(place, color) {
      this.paint((path) => Pen.marker(path, place, -1, 0.036), { stroke: color, width: 0.009 });
    }

    /** @param {string} words @param {number} x @param {number} y */
    text(words, x, y) {
      const SCALE = 400; // browsers round a font's size up from a fraction of a pixel
      this.context.save();
      this.context.scale(1 / SCALE, 1 / SCALE);
      Object.assign(this.context, {
        font: "19px sans-serif",
        fillStyle: this.ink,
        textAlign: "center",
        textBaseline: "middle",
      });
      this.context.fillText(words, SCALE * x, SCALE * y);
      this.context.restore();
    }
  }

  // ---------------------------------------------------------------------------------------------------------------
  // The element. Its attribute `settings` holds the scene, the controls to show and the start, as JSON.
  // With the attribute `address`, it keeps its state in the page's address. It sends "change" events.

  const LABELS = /** @type {Record<string, string>} */ ({
    data: "data",
    model: "model",
    aspects: "aspects |A|",
    ratio: "labeled ratio",
  });
  const MOST_POINTS = 600;
  const PAGE = `
    <style>
      :host { display: block; margin: 0.5em 0; line-height: 1.3; container-type: inline-size }
      [hidden] { display: none !important }
      .all { display: grid; gap: 0.5em 1.2em; font-size: max(1em, 15px);
        grid-template: "story" "picture" "side" / minmax(0, 1fr) }
      @container (min-width: 600px) {
        .all { grid-template: "picture story" auto "picture side" 1fr /
          minmax(0, var(--picture, 460px)) minmax(14em, 22em) }
      }
      p { margin: 0 }
      .story { grid-area: story; min-height: 3.9em; align-content: center }
      .side { grid-area: side; display: grid; gap: 0.55em; align-content: start }
      /* A change of theme ends this transition, which is the signal to redraw. */
      canvas { grid-area: picture; width: 100%; aspect-ratio: 5 / 4; border-radius: 0.3em; cursor: pointer;
        outline: 1px solid ${GRAY}; outline-offset: -1px;
        touch-action: manipulation; transition: color 1ms; -webkit-tap-highlight-color: transparent }
      :focus-visible { outline: 3px solid ${colorOf(0)}; outline-offset: 1px }
      canvas:not(:focus-visible) ~ .side .keys { display: none }
      .key, .keys { font-size: 0.85em }
      .buttons { display: flex; flex-wrap: wrap; gap: 0.35em }
      button, select { min-height: max(44px, 1.7em); padding: 0 0.6em; font: inherit; color: inherit; background: #8882;
        border: 1px solid ${GRAY}; border-radius: 0.3em; cursor: pointer }
      option { color: #111; background: #fff }
      .buttons > * { flex: auto }
      button:disabled { opacity: 0.45; cursor: default }
      [name=play] { min-width: 4.5em; color: #fff; background: #0063a0; border-color: #0063a0; font-weight: bold }
      label { display: flex; align-items: center; gap: 0.6em; white-space: nowrap }
      label > span { min-width: 3em }
      label > :is(select, input) { flex: 1; width: 0; min-height: max(36px, 1.6em); margin: 0;
        accent-color: ${colorOf(0)} }
      output { min-width: 2.6em; font-weight: bold }
      .bars { display: grid; gap: 0.4em }
      .bar { display: flex; align-items: center; gap: 0.4em; padding-bottom: 0.55em; font-variant-numeric: tabular-nums;
        background: linear-gradient(90deg, #009e73 var(--fraction), #8883 0) bottom / 100% 0.4em no-repeat }
      .bar i { flex: none; width: 1.5em; border-top-width: 3px }
      .bar b { margin-left: auto; white-space: nowrap }
    </style>
    <div class="all">
      <p class="story" role="status"></p>
      <canvas tabindex="0" role="application" aria-label="The points" aria-describedby="keys"></canvas>
      <div class="side">
        <div class="buttons">
          <button name="play">Play</button><button name="step">Step</button><button name="reset">Reset</button>
          <button name="seed">New points</button>
        </div>
        <div class="bars"></div>
        <button name="ask">Ask the model</button>
        <p class="key">Large shapes are labels. Small shapes are the model's opinion of the gray points.</p>
        <p class="keys" id="keys">Arrows move the ring, and Enter taps there. Shift with an arrow drags a point.</p>
      </div>
    </div>`;

  class Playground extends HTMLElement {
    static parts = { SCENES, PLANE_MODELS, PLSA_MODELS, placeOf }; // for the tests

    root = this.attachShadow({ mode: "open" });
    /** @type {{scene: string, controls: string[], start: Partial<State>}} */
    settings = { scene: "plane", controls: [], start: {} };
    /** @type {State} */
    start = { data: "blobs", model: "", aspects: 2, ratio: 0.02, size: 200, seed: 0, step: 0, tapped: [], placed: [] };
    state = this.start;
    scene = line(this.state);
    timer = 0;
    addressTimer = 0;
    isAsking = false;
    /** @type {Place} */
    cursor = { x: 0.5, y: 0.38 };

    connectedCallback() {
      if (this.root.childElementCount) return; // JupyterLab takes a cell out of the page, and puts it back
      this.settings = JSON.parse(this.getAttribute("settings") ?? "");
      this.start = { ...this.start, ...this.kind.start, ...this.settings.start };
      this.root.innerHTML = PAGE;
      this.toggleAttribute("data-lm-suppress-shortcuts", true); // or JupyterLab would take the arrow keys
      this.toggleAttribute("data-prevent-swipe", true); // or a drag would turn the slide
      this.addControls();
      this.listenToThePicture();
      this.show({ ...this.start, ...this.stateInAddress() });
      this.canvas.addEventListener("transitionend", () => this.draw());
      new ResizeObserver(() => this.draw()).observe(this.canvas);
    }

    disconnectedCallback() {
      this.stopTimer();
    }

    stopTimer() {
      clearInterval(this.timer);
      this.timer = 0;
    }

    get kind() {
      return SCENES[this.settings.scene];
    }

    get canvas() {
      return /** @type {HTMLCanvasElement} */ (this.find("canvas"));
    }

    /** @param {string} selector */
    find(selector) {
      return /** @type {HTMLElement} */ (this.root.querySelector(selector));
    }

    /** Make the scene, and let it learn up to the state's step. @param {State} state */
    show(state) {
      this.state = state;
      this.scene = this.kind.make(state, this.settings.controls.includes("ask"));
      for (let step = 0; step < state.step; step++) this.scene.step();
      this.isAsking = false;
      this.draw();
    }

    /** @param {Partial<State>} changes */
    change(changes) {
      // A model that had finished learning finishes again, however long it now takes.
      const hadFinished = this.state.step > 0 && this.scene.isDone() && this.settings.scene !== "line";
      this.show({ ...this.state, ...(hadFinished && { step: MAX_STEPS }), ...changes });
      this.announce();
    }

    step() {
      this.scene.step();
      this.state = { ...this.state, step: this.state.step + 1 };
      if (this.scene.isDone()) this.pause();
      this.draw();
      this.announce();
    }

    play() {
      if (this.scene.isDone()) this.change({ step: 0 });
      this.timer = setInterval(() => this.step(), this.kind.pause);
      this.step();
    }

    pause() {
      this.stopTimer();
      this.draw();
      this.announce();
    }

    draw() {
      const { scene, state } = this;
      const pen = new Pen(this.canvas);
      scene.draw(pen);
      const query = this.isAsking && scene.query();
      if (query) pen.ring(query, "#d5308c");
      if (this.canvas.matches(":focus-visible")) pen.ring(scene.pointAt(this.cursor)?.[1] ?? this.cursor, pen.ink);

      const story = query
        ? "The model is least sure of the point in the ring. Tap it to see its label."
        : scene.story();
      if (this.find(".story").textContent !== story) this.find(".story").textContent = story;
      this.find(".key").hidden = this.settings.scene === "line" || state.model === "plsa";
      this.find(".bars").innerHTML = scene.bars().map(barHtml).join("");
      this.find("[name=play]").textContent = this.timer ? "Pause" : "Play";
      this.find("[name=play]").toggleAttribute("disabled", scene.isDone() && !state.step);
      this.find("[name=step]").toggleAttribute("disabled", scene.isDone());
      for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (this.root.querySelectorAll("select, input"))) {
        const value = /** @type {string | number} */ (state[/** @type {keyof State} */ (field.name)]);
        field.value = String(this.kind.options[field.name].indexOf(value));
        if (!field.nextElementSibling) continue;
        field.ariaValueText = optionText(field.name, value);
        field.nextElementSibling.textContent = field.ariaValueText;
      }
    }

    addControls() {
      const afresh = { step: 0, tapped: [], placed: [] };
      /** @type {Record<string, () => void>} */
      const actions = {
        play: () => (this.timer ? this.pause() : this.play()),
        step: () => (this.timer ? this.pause() : this.step()),
        reset: () => this.restart(afresh),
        seed: () => this.restart({ ...afresh, seed: this.state.seed + 1 }),
        ask: () => {
          this.isAsking = true;
          this.cursor = this.scene.query() ?? this.cursor;
          this.draw();
          this.announce();
        },
      };
      for (const [name, action] of Object.entries(actions))
        this.find(`[name=${name}]`).addEventListener("click", action);
      this.find("[name=ask]").hidden = !this.settings.controls.includes("ask");

      for (const [name, values] of Object.entries(this.kind.options)) {
        if (!this.settings.controls.includes(name)) continue;
        const options = values.map((value, i) => `<option value="${i}">${optionText(name, value)}</option>`);
        const menu = `<select name="${name}">${options.join("")}</select>`;
        const slider = `<input name="${name}" type="range" max="${values.length - 1}"><output aria-hidden="true"></output>`;
        const field = typeof values[0] === "string" ? menu : slider;
        this.find(".key").insertAdjacentHTML("beforebegin", `<label><span>${LABELS[name]}</span>${field}</label>`);
        this.find(`[name=${name}]`).addEventListener("input", ({ target }) => {
          const chosen = { [name]: values[Number(/** @type {HTMLInputElement} */ (target).value)] };
          if (name === "data") this.restart({ ...afresh, ...chosen });
          else if (name === "model") this.restart({ step: 0, ...chosen });
          else this.change(chosen);
        });
      }
    }

    /** @param {Partial<State>} changes */
    restart(changes) {
      this.stopTimer();
      this.change(changes);
    }

    /** Show or hide the label of the point at this place, or else add a point there. @param {Place} place */
    tap(place) {
      const [row] = this.scene.pointAt(place) ?? [];
      const { tapped } = this.state;
      if (row === undefined) this.put(this.scene.points.length, place);
      else this.change({ tapped: tapped.includes(row) ? tapped.filter((other) => other !== row) : [...tapped, row] });
    }

    /** @param {number} row @param {Place} place */
    put(row, place) {
      if (!this.scene.isMovable || row >= MOST_POINTS) return;
      const entry = [row, ...Object.values(inView(place)).map((value) => Number(value.toFixed(3)))];
      // An added point takes its class from where it was first put, so that entry stays.
      const placed = this.state.placed.filter(
        ([other], i, all) => other !== row || all.findIndex(([r]) => r === row) === i,
      );
      this.change({ placed: [...placed, entry] });
    }

    listenToThePicture() {
      const { canvas } = this;
      const placeUnder = (/** @type {{clientX: number, clientY: number}} */ { clientX, clientY }) => {
        const { left, top, width } = canvas.getBoundingClientRect();
        return { x: (clientX - left) / width, y: (clientY - top) / width };
      };
      /** @type {{from: Place, row?: number, isDrag: boolean} | undefined} */
      let press;
      canvas.addEventListener("pointerdown", (event) => {
        if (event.button) return;
        canvas.setPointerCapture(event.pointerId);
        press = { from: placeUnder(event), row: this.scene.pointAt(placeUnder(event))?.[0], isDrag: false };
      });
      // A finger on a point drags it. Anywhere else, it scrolls the page.
      const keepThePageStill = (/** @type {TouchEvent} */ event) => {
        if (this.scene.isMovable && press?.row !== undefined) event.preventDefault();
      };
      canvas.addEventListener("touchstart", keepThePageStill, { passive: false });
      canvas.addEventListener("pointermove", (event) => {
        if (!press) return;
        press.isDrag ||= squaredDistance(press.from, placeUnder(event)) > 0.025 ** 2;
        if (press.isDrag && press.row !== undefined) this.put(press.row, placeUnder(event));
      });
      canvas.addEventListener("pointerup", () => {
        if (press && !press.isDrag) this.tap(press.from);
        press = undefined;
      });
      canvas.addEventListener("pointercancel", () => (press = undefined));
      canvas.addEventListener("keydown", (event) => this.onKey(event));
      for (const name of ["focus", "blur"]) canvas.addEventListener(name, () => this.draw());
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
      const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!move && event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      if (!move) return this.tap(this.cursor);
      const held = event.shiftKey && this.scene.isMovable ? this.scene.pointAt(this.cursor) : undefined;
      const from = held?.[1] ?? this.cursor;
      this.cursor = inView({ x: from.x + 0.025 * move[0], y: from.y + 0.025 * move[1] });
      if (held) this.put(held[0], this.cursor);
      else this.draw();
    }

    announce() {
      this.dispatchEvent(new Event("change", { bubbles: true }));
      if (!this.hasAttribute("address")) return;
      // Browsers limit how often an address may change.
      clearTimeout(this.addressTimer);
      this.addressTimer = setTimeout(() => {
        const address = new URL(location.href);
        for (const [name, value] of Object.entries(this.state)) {
          const key = `${this.settings.scene}.${name}`;
          if (String(value) === String(this.start[/** @type {keyof State} */ (name)])) address.searchParams.delete(key);
          else address.searchParams.set(key, [value].flat(2).join("_"));
        }
        history.replaceState(history.state, "", address);
      }, 300);
    }

    /** Anyone can edit an address, so whatever is not a possible value is left out. @returns {Partial<State>} */
    stateInAddress() {
      const query = new URLSearchParams(this.hasAttribute("address") ? location.search : "");
      const text = (/** @type {string} */ name) => query.get(`${this.settings.scene}.${name}`) ?? "";
      const numbers = (/** @type {string} */ name) => {
        const values = text(name).split("_").filter(Boolean).map(Number);
        return values.length <= 6 * MOST_POINTS && values.every((value) => value >= 0 && value < 1e6) ? values : [];
      };
      const [[seed = this.start.seed], [step = 0], placed] = [numbers("seed"), numbers("step"), numbers("placed")];
      const chosen = Object.entries(this.kind.options).flatMap(([name, values]) =>
        values.filter((value) => String(value) === text(name)).map((value) => [name, value]),
      );
      const triples = range(Math.floor(placed.length / 3)).map((i) => placed.slice(3 * i, 3 * i + 3));
      return {
        ...Object.fromEntries(chosen),
        seed: Math.floor(seed),
        step: Math.min(Math.floor(step), MOST_POINTS),
        tapped: [...new Set(numbers("tapped").filter(Number.isInteger))],
        placed: triples.filter(([row]) => Number.isInteger(row) && row < MOST_POINTS),
      };
    }
  }

  /** @param {string} name @param {string | number} value */
  function optionText(name, value) {
    return name === "ratio" ? `${Math.round(100 * Number(value))}%` : (NAMES[value] ?? String(value));
  }

  /** @param {Bar} bar */
  function barHtml({ name, line: style, fraction, text }) {
    const sample = style && `<i style="border-top-style: ${style}"></i>`;
    return `<p class="bar" style="--fraction: ${100 * fraction}%">${sample}${name}<b>${text}</b></p>`;
  }

  customElements.define(TAG, Playground);
})();
