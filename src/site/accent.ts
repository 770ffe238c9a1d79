type Colour = number[];

export const DEFAULT_ACCENT = '#3553d6';
/** The darkest light surface and the lightest dark one that accent text lies on, with room for its own tint. */
const SURFACES = { light: [226, 225, 220], dark: [52, 52, 56] };
const READABLE_CONTRAST = 4.6;
const DRAWING_CONTRAST = 3;

/** The accent as CSS, moved towards black or white until it reads in each theme. */
export function accentStyle(hex: string): string {
  const accent = colourOf(hex);
  return `:root{--accent:light-dark(${readable(accent, SURFACES.light, 0)},${readable(accent, SURFACES.dark, 255)})}`;
}

/** White, unless the colour is too pale for a white drawing to show on it. */
export function inkOn(hex: string): string {
  return contrast(colourOf(hex), [255, 255, 255]) >= DRAWING_CONTRAST ? '#fff' : '#000';
}

function colourOf(hex: string): Colour {
  const digits = hex.length === 4 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1);
  return [...Buffer.from(digits, 'hex')];
}

function readable(accent: Colour, surface: Colour, towards: number): string {
  let colour = accent;
  for (let share = 0; contrast(colour, surface) < READABLE_CONTRAST; share += 0.02) {
    colour = accent.map((channel) => Math.round(channel + (towards - channel) * share));
  }
  return `#${Buffer.from(colour).toString('hex')}`;
}

/** As WCAG 2 defines it. */
function contrast(one: Colour, other: Colour): number {
  const values = [one, other].map((colour) => {
    const [red = 0, green = 0, blue = 0] = colour.map((channel) =>
      channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(...values) / Math.min(...values);
}
