/** The URL of the film model. Only an app that imports this ships the file. */
const films: string = new URL("./films.takg", import.meta.url).href;

export default films;
