// @ts-check
// A gift's amount, as viewers say it.

/** A platform's own units. `#` is the amount. */
const UNITS = new Map([
  ["membership", "メンバー登録"],
  ["membership_months", "メンバー#か月"],
  ["gifted_memberships", "メンギフ#人"],
  ["bits", "#ビッツ"],
  ["jewels", "#ジュエル"],
  ["raid", "レイド#人"],
]);
const NO_CURRENCY = "XXX";

/**
 * A unit that is an identifier, and is not known, is no word for viewers. One such as コイン or $ is shown as it came.
 * @param {{amount: number, currency: string}} gift
 */
export function amountOf({ amount, currency }) {
  const [number, unit] = [amount.toLocaleString("ja-JP"), UNITS.get(currency)];
  if (unit) return unit.replace("#", number);
  if (/^[A-Z]{3}$/.test(currency) && currency !== NO_CURRENCY) return amount.toLocaleString("ja-JP", { style: "currency", currency });
  return /^[\w -]{3,}$/.test(currency) ? "ギフト" : `${number} ${currency}`;
}
