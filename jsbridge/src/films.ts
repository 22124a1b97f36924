import { misplaced } from "./locate.ts";

const url = new URL("./films.takg", import.meta.url);

/** The URL of the film model. Only an app that imports this ships the file. */
const films: string = misplaced(url, "films.takg") ?? url.href;

export default films;
