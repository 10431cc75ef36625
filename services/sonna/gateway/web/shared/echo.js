// @ts-check
// Telling a person's words from a character's voice, which the microphone picks up from a loudspeaker.

/** A recogniser reports a sound up to this long after it was made. */
export const LAG_MS = 1500;
/** Fewer letters than this do not tell who said them. */
const TELLING = 3;
/** A person may well begin with a name that she has just said, so an echo beside their words is longer than one. */
const SHORTEST_ECHO = 5;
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
 * For each length from 0, how many letters of that much of `heard` differ from the closest passage of `hers`.
 * This is Sellers's approximate substring matching.
 * @param {string[]} heard
 * @param {string[]} hers
 */
function distances(heard, hers) {
  let row = Array(hers.length + 1).fill(0);
  const closest = heard.map((letter, index) => {
    const next = [index + 1];
    hers.forEach((her, at) => next.push(Math.min(row[at] + Number(her !== letter), row[at + 1] + 1, next[at] + 1)));
    return Math.min(...(row = next));
  });
  return [0, ...closest];
}

/**
 * How many letters from the start are an echo: as far as those that match lead the others the most.
 * @param {string[]} heard
 * @param {string[]} hers
 */
function echoLength(heard, hers) {
  const leads = distances(heard, hers).map((wrong, length) => length - 2 * wrong);
  const best = Math.max(...leads);
  return best < SHORTEST_ECHO ? 0 : leads.indexOf(best);
}

/**
 * What is left of an utterance without the echo at its two ends, or "" where that does not show a person's voice.
 * @param {{text: string, final: boolean}} utterance
 * @param {string} spoken What she said while it was being heard.
 * @param {boolean} speaking Whether she has not finished, so that a word as short as 「うん」 is not meant to stop her.
 */
export function withoutEcho({ text, final }, spoken, speaking) {
  if (!spoken) return text;
  const chars = [...text];
  const letters = lettersOf(chars);
  const [heard, hers] = [letters, lettersOf([...spoken])].map((each) => each.map(({ letter }) => letter));
  const start = echoLength(heard, hers);
  const end = heard.length - echoLength(heard.slice(start).reverse(), hers.toReversed());
  const [length, unlike] = [end - start, distances(heard.slice(start, end), hers)[end - start]];
  const differs = unlike >= TELLING && unlike * 2 > length;
  // An echo runs on, so a word or two that end by themselves, as 「待って」 does, need only not be hers.
  const brief = final && unlike > 0 && length < SHORTEST_ECHO && (length >= TELLING || !speaking);
  const own = length < heard.length ? differs && length >= TELLING_BESIDE_ECHO : differs || brief;
  return own ? chars.slice(letters[start].place, letters[end]?.place).join("").trim() : "";
}
