const LOCALE = "en";

const whole = new Intl.NumberFormat(LOCALE);
const signedTenths = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" });
const signedDigits = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 2, notation: "compact", signDisplay: "exceptZero" });
const signedPercent = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 2, style: "percent", signDisplay: "exceptZero" });
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

const withMinus = (text: string) => text.replace("-", "−");

export function count(n: number): string {
  return whole.format(n);
}

/** Rounding never claims certainty. */
export function probability(p: number): string {
  if (p < 0.01) return "<1%";
  return p > 0.99 ? ">99%" : `${Math.round(p * 100)}%`;
}

export function weight(w: number): string {
  return withMinus(signedTenths.format(w));
}

/** What a weight does to an estimate: "×3.2" or "−12%" on a log scale, "+0.4" on a linear one. */
export function effect(w: number, scale: "log" | "linear"): string {
  if (scale === "linear") return withMinus(signedDigits.format(w));
  const factor = Math.exp(w);
  if (factor >= 2) return `×${amount(factor, "", 2)}`;
  return factor <= 0.1 ? `÷${amount(1 / factor, "", 2)}` : withMinus(signedPercent.format(factor - 1));
}

/** A rounded number. The unit is a currency code, a word to follow it, or "". */
export function amount(value: number, unit: string, digits = 3): string {
  const currency = CURRENCIES.has(unit);
  const text = value.toLocaleString(LOCALE, {
    maximumSignificantDigits: digits,
    notation: Math.abs(value) >= 10_000 ? "compact" : "standard",
    ...(currency && { style: "currency", currency: unit }),
  });
  return withMinus(text) + (unit && !currency ? ` ${unit}` : "");
}

/** Turns "directedBy" or "release_date" into words. Acronyms keep their capitals. */
export function words(identifier: string): string {
  return identifier
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replaceAll("_", " ")
    .replace(/\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase());
}

export function capitalised(text: string): string {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}
