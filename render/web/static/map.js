// The map: panning, zooming, tapping, and playing back the last turn.

import { colour, Painter } from "./paint.js";
import { $ } from "./text.js";

const MOVING = 1500, BARRAGE = 800, LONGEST_FIRING = 10000; // milliseconds
const TAP = 8, GRASP = 22; // pixels
const isStill = matchMedia("(prefers-reduced-motion: reduce)");

const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function along(path, share) {
  const place = share * (path.length - 1), leg = Math.min(Math.floor(place), path.length - 2);
  return [0, 1].map((axis) => path[leg][axis] + (path[leg + 1][axis] - path[leg][axis]) * (place - leg));
}

export class Chart {
  chart = null;
  picked = null;
  plots = {}; // by unit, of the draft
  reach = { moves: [], ghosts: {} }; // of the unit that is picked
  onTap = () => {};
  #pointers = new Map();
  #began = null;

  constructor(canvas) {
    Object.assign(this, { canvas, x: 0, y: 0, scale: 5, width: 1, height: 1 });
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener("wheel", (event) => { event.preventDefault(); this.zoom(1.002 ** -event.deltaY, [event.offsetX, event.offsetY]); });
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) canvas.addEventListener(end, (event) => this.#release(event));
  }

  at = ([x, y]) => [this.width / 2 + (x - this.x) * this.scale, this.height / 2 - (y - this.y) * this.scale];
  under = ([across, down]) => [this.x + (across - this.width / 2) / this.scale, this.y - (down - this.height / 2) / this.scale];

  show(chart, isNewTurn) {
    const isFirst = !this.chart;
    Object.assign(this, { chart, picked: null, plots: {}, reach: { moves: [], ghosts: {} } });
    if (isFirst || isNewTurn) this.fit();
    if (isNewTurn && !isStill.matches) this.replay();
    this.draw();
  }

  fit(points = Object.values(this.chart.units).flatMap((unit) => [unit.at, ...unit.path])) {
    points = points.length ? points : [...this.chart.hexes, [0, 0]];
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const scale = Math.min((this.width - 70) / (east - west + 6), (this.height - 50) / (north - south + 6));
    Object.assign(this, { x: (west + east) / 2, y: (south + north) / 2, scale: Math.max(0.01, scale) });
    this.draw();
  }

  zoom(factor, about = [this.width / 2, this.height / 2]) {
    const before = this.under(about);
    this.scale = Math.min(200, Math.max(0.01, this.scale * factor));
    const after = this.under(about);
    Object.assign(this, { x: this.x + before[0] - after[0], y: this.y + before[1] - after[1] });
    this.draw();
  }

  replay() {
    const isPlaying = this.#began !== null;
    this.#began = performance.now();
    const frame = () => { this.draw(); if (this.#began !== null) requestAnimationFrame(frame); };
    if (!isPlaying) frame();
  }

  draw() {
    if (!this.chart) return;
    const { units, fire, marks, hexes } = this.chart, pen = this.canvas.getContext("2d");
    const targets = [...new Set(fire.map(([, target]) => target))];
    const time = this.#began === null ? Infinity : performance.now() - this.#began;
    const place = (time - MOVING) / Math.min(BARRAGE, LONGEST_FIRING / targets.length), isOver = time >= MOVING && place >= targets.length;
    if (isOver) this.#began = null;
    const where = (key) => (time < MOVING && units[key].path.length > 1 ? along(units[key].path, time / MOVING) : units[key].at);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    const painter = new Painter(pen, this), target = targets[Math.floor(place)];
    painter.field(this.chart);
    for (const unit of Object.values(units)) if (isOver && !this.picked) painter.path(unit.path, `${colour(`side${unit.side}`)}44`);
    for (const [firer, , points] of fire.filter((each) => each[1] === target)) {
      painter.path([where(firer), where(target)], colour(`side${units[firer].side}`), points ? Math.min(5, 1 + Math.sqrt(points)) : 0.5);
    }
    if (isOver) this.#drawOrders(painter);
    const sizes = {};
    for (const [key, unit] of Object.entries(units)) {
      if (isOver && unit.is_gone) painter.wreck(unit, unit.at);
      else sizes[key] = painter.unit(unit, where(key), hexes.length > 0, key === this.picked);
    }
    for (const key in sizes) painter.write(units[key].name, where(key), colour(`side${units[key].side}`), sizes[key] + 3);
    painter.names(this.chart);
    const points = fire.filter((each) => each[1] === target).reduce((sum, each) => sum + each[2], 0);
    const news = isOver && !this.picked ? marks.map(([key, words]) => `${units[key].name} ${words}.`).slice(0, 4).join(" ") : "";
    $("caption").textContent = target ? `${units[target].name}: ${points ? `${points} damage rolled` : "no hit"}` : news;
    $("caption").hidden = !$("caption").textContent;
  }

  #drawOrders(painter) {
    const { units } = this.chart;
    for (const [key, { path, target, is_dangerous }] of Object.entries(this.plots)) {
      const ink = colour(is_dangerous ? "danger" : "safe") + (this.picked && this.picked !== key ? "66" : "");
      painter.path(path, ink, 2);
      painter.disc(path.at(-1), 3, null, ink);
      if (target in units) painter.path([path.at(-1), this.reach.ghosts[target] ?? units[target].at], colour("blast"), 1, [2, 4]);
    }
    for (const [key, at] of Object.entries(this.reach.ghosts).filter(([key]) => key in units)) {
      painter.path([units[key].at, at], `${colour(`side${units[key].side}`)}66`, 1, [3, 3]);
      painter.disc(at, 5, null, `${colour(`side${units[key].side}`)}99`);
    }
    for (const { path, warnings, is_dangerous } of this.reach.moves) {
      painter.disc(path.at(-1), Math.min(3.5, Math.max(1.5, this.scale / 4)), colour(is_dangerous ? "danger" : warnings.length ? "warning" : "safe"));
    }
  }

  #resize() {
    const isFirst = this.width === 1;
    Object.assign(this, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
    Object.assign(this.canvas, { width: this.width * devicePixelRatio, height: this.height * devicePixelRatio });
    if (isFirst && this.chart) this.fit();
    this.draw();
  }

  #press(event) {
    this.canvas.setPointerCapture(event.pointerId);
    const at = [event.offsetX, event.offsetY];
    this.#pointers.set(event.pointerId, { at, start: at, isTap: this.#pointers.size === 0 });
  }

  #drag(event) {
    const pointer = this.#pointers.get(event.pointerId), at = [event.offsetX, event.offsetY];
    if (!pointer || (pointer.isTap && this.#pointers.size === 1 && gap(at, pointer.start) < TAP)) return;
    const other = [...this.#pointers.values()].find((each) => each !== pointer);
    if (other) {
      other.isTap = false;
      this.zoom(gap(at, other.at) / Math.max(1, gap(pointer.at, other.at)), other.at);
    } else {
      Object.assign(this, { x: this.x - (at[0] - pointer.at[0]) / this.scale, y: this.y + (at[1] - pointer.at[1]) / this.scale });
    }
    Object.assign(pointer, { at, isTap: false });
    this.draw();
  }

  // A tap is on whichever is nearest, of the units and the dots. While the turn plays, it skips to the end.
  #release(event) {
    const pointer = this.#pointers.get(event.pointerId);
    this.#pointers.delete(event.pointerId);
    if (!pointer?.isTap || event.type === "pointercancel" || !this.chart) return;
    if (this.#began !== null) {
      this.#began = null;
      return this.draw();
    }
    const things = [
      ...Object.entries(this.chart.units).filter(([key, unit]) => !unit.is_gone && key !== this.picked).map(([key, unit]) => [unit.at, { key }]),
      ...this.reach.moves.map((move) => [move.path.at(-1), { move }]),
    ].map(([at, thing]) => [gap(this.at(at), pointer.at), thing]).sort((a, b) => a[0] - b[0]);
    this.onTap(things[0]?.[0] <= GRASP ? things[0][1] : { spot: this.under(pointer.at) });
  }
}
