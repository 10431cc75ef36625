// @ts-check
// Telling a person's words from a character's voice, which the microphone picks up from a loudspeaker.

/** A recogniser reports a sound up to this long after it was made. */
export const LAG_MS = 1500;
/** Fewer letters than this do not tell who said them. */
const TELLING = 3;
/** Beside an echo, a few letters that match nothing are more likely the echo misheard. */
const TELLING_BESIDE_ECHO = 6;

/**
 * Letters alone, with katakana as hiragana, each with its place among the text's code points.
 * @param {string[]} chars
 */
function lettersOf(chars) {
  /** @param {string} kana */
  const hiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
  return chars
    .map((char, place) => ({ letter: char.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, hiragana), place }))
    .filter(({ letter }) => /[\p{L}\p{N}]/u.test(letter));
}

/**
 * How many letters from the start are an echo: as far as those that match lead the others the most.
 * @param {boolean[]} matches
 */
function echoLength(matches) {
  let [lead, best, length] = [0, TELLING - 1, 0];
  matches.forEach((match, index) => {
    lead += match ? 1 : -1;
    if (lead > best) [best, length] = [lead, index + 1];
  });
  return length;
}

/**
 * What is left of `heard` without the echo of `spoken` at its two ends, or "" where that does not show a person's
 * voice. A letter matches if she said it beside the same neighbour, which survives a few wrong words.
 * @param {string} heard
 * @param {string} spoken What she said while it was being heard.
 * @param {boolean} speaking Whether she has not finished, so that a word as short as 「うん」 is not meant to stop her.
 */
export function withoutEcho(heard, spoken, speaking) {
  if (!spoken) return heard;
  const chars = [...heard];
  const letters = lettersOf(chars);
  const hers = lettersOf([...spoken]).map(({ letter }) => letter).join("");
  /** @param {number} index */
  const pairAt = (index) => letters[index] && letters[index + 1] && hers.includes(letters[index].letter + letters[index + 1].letter);
  const matches = letters.map((_, index) => Boolean(pairAt(index - 1) || pairAt(index)));
  const start = echoLength(matches);
  const end = letters.length - echoLength(matches.slice(start).reverse());
  const own = matches.slice(start, end);
  const needed = own.length < letters.length ? TELLING_BESIDE_ECHO : speaking ? TELLING : 1;
  if (own.length < needed || own.filter(Boolean).length * 2 >= own.length) return "";
  return chars.slice(letters[start].place, letters[end]?.place).join("").trim();
}
