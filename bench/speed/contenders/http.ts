// The HTTP API on loopback: a request's round trip, with its answer parsed, on a connection that stays open.
import { Agent, type IncomingMessage, request } from "node:http";
import { type Service, startServe, startWorkerd } from "../../../jsbridge/test/support/service.ts";
import { takg, temporaryFolder } from "../../../jsbridge/test/support/takg.ts";
import { type Contender, type Request, type Runner, type Task, timeOnce, warmUp } from "../task.ts";

const agent = new Agent({ keepAlive: true });

function post(url: string, body: Request): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const read = (response: IncomingMessage) => {
      let answer = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (answer += chunk));
      response.on("end", () => (response.statusCode === 200 ? resolve(JSON.parse(answer)) : reject(new Error(answer))));
    };
    request(url, { method: "POST", agent }, read).on("error", reject).end(JSON.stringify(body));
  });
}

async function enterService({ verb, requests = [] }: Task, start: () => Promise<Service>): Promise<Runner> {
  if (verb !== "load") {
    const service = await start();
    return { lap: await warmUp(requests, (body) => post(`${service.url}/${verb}`, body)), stop: () => service.stop() };
  }
  return {
    lap() {
      let service: Service | undefined;
      const answerOnce = async () => post(`${(service = await start()).url}/predict`, requests[0]);
      return timeOnce(answerOnce).finally(() => service?.stop());
    },
  };
}

export const serve: Contender = { column: "takg serve", enter: (task) => enterService(task, () => startServe("-m", task.model!)) };

export const workerd: Contender = {
  column: "workerd",
  enter(task) {
    const folder = temporaryFolder();
    takg("export", "worker", "-m", task.model!, folder);
    return enterService(task, () => startWorkerd(folder));
  },
};
