// Drawing a chart that the host has sent. `view.at` turns a point of the field, with y north, into a pixel.

const style = getComputedStyle(document.documentElement);
const colour = (name) => style.getPropertyValue(`--${name}`);
const REGIONS = {
  corona: "#ff781e38", sun: "#ffb050", "jump point": "#b496ff44", asteroid: "#7a736a", "asteroid field": "#7a736a44",
  "dust cloud": "#7850b455", planet: "#4a78a0",
};
const GROUND = [
  [/heavy woods/, "#1c4a26"], [/woods/, "#2c6836"], [/deep|ocean/, "#162e56"], [/water/, "#24486c"], [/road/, "#4a4c52"],
  [/building|console/, "#8c7664"], [/wall/, "#181a22"], [/rubble|rough|mountains|barricade/, "#625852"], [/door/, "#9a7a30"],
  [/desert/, "#7c683e"], [/arctic/, "#687484"], [/space|duct/, "#141a2c"],
];
const BOWS = [[[0, -1]], [[-0.3, -1], [0, -0.4], [0.3, -1]], [[-0.35, -0.8], [0, -1], [0.35, -0.8]], [[-0.6, -1], [0.6, -1], [0.2, -0.5]]];
const SIZES = { escort: 7, capital: 13, supership: 15, warship: 13, jumpship: 13, squadron: 6, "fighter group": 6, "small craft": 5 };

export class Painter {
  constructor(pen, view) {
    Object.assign(this, { pen, view, taken: [] });
    pen.font = "12px system-ui, sans-serif";
  }

  path(points, stroke, width = 1, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    for (const point of points) pen.lineTo(...this.view.at(point));
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width });
    pen.stroke();
    pen.setLineDash([]);
  }

  disc(at, radius, fill, stroke) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(...this.view.at(at), radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: fill ?? "transparent", strokeStyle: stroke ?? "transparent", lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
  }

  // Writing is left out where it would cover other writing or a unit.
  write(text, at, fill, gap = 0) {
    const [x, y] = this.view.at(at);
    const width = this.pen.measureText(text).width;
    const places = gap ? [[x + gap, y - 7], [x - gap - width, y - 7], [x - width / 2, y + gap], [x - width / 2, y - gap - 14]] : [[x - width / 2, y - 7]];
    const isFree = ([left, top]) => left >= 0 && left + width <= this.view.width
      && this.taken.every((box) => left > box[2] || left + width < box[0] || top > box[3] || top + 13 < box[1]);
    const place = places.find(isFree);
    if (!text || !place) return;
    this.taken.push([...place, place[0] + width, place[1] + 13]);
    this.pen.fillStyle = fill;
    this.pen.fillText(text, place[0], place[1] + 11);
  }

  field({ hexes, regions, mines }) {
    const { pen, view } = this;
    for (const [x, y, terrain, level] of hexes) {
      const [across, down] = view.at([x, y]);
      if (Math.abs(across - view.width / 2) > view.width / 2 + view.scale || Math.abs(down - view.height / 2) > view.height / 2 + view.scale) continue;
      pen.beginPath();
      for (let corner = 0; corner < 6; corner++) {
        pen.lineTo(across + 0.56 * view.scale * Math.cos(corner * Math.PI / 3), down + 0.56 * view.scale * Math.sin(corner * Math.PI / 3));
      }
      pen.fillStyle = GROUND.find(([kind]) => kind.test(terrain))?.[1] ?? `hsl(${85 - 12 * level} 18% ${Math.max(8, 21 + 7 * level)}%)`;
      pen.fill();
    }
    if (!hexes.length) this.grid();
    for (const { kind, at, radius, box } of regions) {
      if (at) this.disc(at, Math.max(3, radius * view.scale), REGIONS[kind], REGIONS[kind] ? null : colour("faint"));
      else if (kind === "table") this.path([[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]].map(([x, y]) => [box[x], box[y]]), colour("faint"));
      else {
        pen.fillStyle = REGIONS[kind];
        pen.fillRect(0, 0, Math.max(0, view.at([box[2], 0])[0]), view.height);
      }
    }
    for (const [side, x, y] of mines) this.disc([x, y], 1.5, colour(`side${side}`));
  }

  grid() {
    const { pen, view } = this;
    const step = [1, 2, 5, 10, 20, 50, 100, 500].find((each) => each * view.scale > 60) ?? 5000;
    const [[west, north], [east, south]] = [view.under([0, 0]), view.under([view.width, view.height])];
    pen.fillStyle = "#5a6480";
    for (let x = Math.ceil(west / step) * step; x < east; x += step) {
      this.path([[x, north], [x, south]], "#161b2c");
      pen.fillText(x, view.at([x, 0])[0] + 3, 12);
    }
    for (let y = Math.ceil(south / step) * step; y < north; y += step) {
      this.path([[west, y], [east, y]], "#161b2c");
      pen.fillText(y, 3, view.at([0, y])[1] - 3);
    }
  }

  names({ hexes, regions }) {
    for (const [x, y, , , name] of hexes) if (name) this.write(name, [x, y], colour("ink"), 10);
    for (const { kind, name, at } of regions) if (at) this.write(name || (kind === "jump point" ? kind : ""), at, colour("faint"));
  }

  unit(unit, at, isGround, isPicked) {
    const { pen } = this;
    const [x, y] = this.view.at(at);
    const size = isGround ? Math.min(14, Math.max(4, 0.4 * this.view.scale)) : (SIZES[unit.kind] ?? 10) * Math.min(1.2, Math.max(0.6, this.view.scale / 8));
    pen.save();
    pen.translate(x, y);
    pen.rotate((unit.heading ?? 0) * Math.PI / 180);
    pen.beginPath();
    const outline = isGround && unit.side % 2 ? [[0, -1.4], [0.85, -0.7], [0.85, 0.85], [-0.85, 0.85], [-0.85, -0.7]] : [...BOWS[unit.side % 4], [0.6, 0.9], [0, 0.55], [-0.6, 0.9]];
    if (isGround && unit.side % 2 === 0) { pen.arc(0, 0, size, -0.9, Math.PI + 0.9); pen.lineTo(0, -1.4 * size); }
    else for (const [across, down] of outline) pen.lineTo(across * size, down * size);
    pen.closePath();
    const isHollow = unit.controller !== unit.side || unit.status === "waiting" || unit.status === "hidden";
    Object.assign(pen, { fillStyle: isHollow ? colour("space") : colour(`side${unit.side}`), strokeStyle: colour(`side${unit.side}`), lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
    pen.restore();
    if (unit.hull && unit.hull[0] < unit.hull[1]) {
      pen.fillStyle = colour(2 * unit.hull[0] > unit.hull[1] ? "warning" : "danger");
      pen.fillRect(x - size, y + size + 2, 2 * size * unit.hull[0] / unit.hull[1], 2);
    }
    if (isPicked) this.disc(at, size + 6, null, "white");
    this.taken.push([x - size, y - size, x + size, y + size]);
    return size;
  }

  wreck(unit, at) {
    const arm = 5 / this.view.scale;
    for (const slope of [arm, -arm]) this.path([[at[0] - arm, at[1] - slope], [at[0] + arm, at[1] + slope]], colour(`side${unit.side}`), 2);
  }
}

export { colour };
