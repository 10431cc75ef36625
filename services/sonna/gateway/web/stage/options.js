// The options in the stage's address. docs/streamers.md lists them.

const PARTS = ["figures", "captions", "comment", "gifts", "claims", "reveal", "credits"];
const LAYOUTS = { full: [], captions: ["figures", "comment", "gifts", "claims", "reveal"] };
const SWITCH = new Map(Object.entries({ "": true, 1: true, true: true, 0: false, false: false }));
const DEFAULTS = { layout: "full", hide: [], scale: 100, volume: 100, background: "transparent", monitor: false };

const percent = (least, most) => ({
  read: (text) => (/^\d+%?$/.test(text) && parseInt(text) >= least && parseInt(text) <= most ? parseInt(text) : null),
  wanted: `${least} から ${most} の数`,
});

const OPTIONS = {
  layout: { read: (text) => (Object.hasOwn(LAYOUTS, text) ? text : null), wanted: Object.keys(LAYOUTS).join(" か ") },
  hide: {
    read(text) {
      const parts = text.split(/[\s,、]+/).filter(Boolean);
      return parts.every((part) => PARTS.includes(part)) ? parts : null;
    },
    wanted: `${PARTS.join(", ")} のどれか`,
  },
  scale: percent(50, 150),
  volume: percent(0, 100),
  background: {
    read: (text) => [text, `#${text}`].find((colour) => CSS.supports("color", colour)) ?? null,
    wanted: "green や 00ff00 のような色",
  },
  monitor: { read: (text) => SWITCH.get(text) ?? null, wanted: "1 か 0" },
};

/** An option that cannot be read keeps its default, and gets a line in `mistakes`: the show goes on. */
export function readOptions(query) {
  const options = { ...DEFAULTS, mistakes: [] };
  for (const [name, { read, wanted }] of Object.entries(OPTIONS)) {
    const text = new URLSearchParams(query).get(name);
    if (text === null) continue;
    const value = read(text.normalize("NFKC").trim().toLowerCase());
    if (value === null) options.mistakes.push(`アドレスの ${name} は、${wanted}にしてください。`);
    else options[name] = value;
  }
  return { ...options, hide: [...options.hide, ...LAYOUTS[options.layout]] };
}
