// Texts that any sound model gets right, so that retraining breaks no test.
export const DARK_KNIGHT = "In The Dark Knight, director Christopher Nolan hands Gotham to Heath Ledger, whose Joker torments Batman and Harvey Dent.";
export const OFF_TOPIC = "Please send the invoice by Tuesday, and remember to water the tomatoes.";
export const KETTLE = "The Heron Gooseneck Kettle has a slender spout that pours slowly.";
export const FLASK = "My Tundra Travel Flask keeps tea hot all day and never leaks.";
