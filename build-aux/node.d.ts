// What the starters use of Node, since not every build of it comes with its types.
interface Stream {
  write(text: string): boolean;
}
interface Log {
  log(...values: unknown[]): void;
  error(...values: unknown[]): void;
}

declare var console: Log;
declare var global: { console: Log };
declare var process: {
  stdin: unknown;
  stdout: Stream;
  stderr: Stream;
  env: Record<string, string | undefined>;
  exit(status: number): never;
};

declare module "console" {
  export const Console: new (stream: Stream) => Log;
}
declare module "http" {
  interface Message {
    method: string;
    url: string;
    setEncoding(encoding: string): void;
    on(event: "data" | "end", listener: (text: string) => void): void;
  }
  interface Response {
    statusCode: number;
    setHeader(name: string, value: string): void;
    end(text: string): void;
  }
  export function createServer(listener: (message: Message, response: Response) => void): {
    listen(port: number, host: string): void;
  };
}
declare module "readline" {
  export function createInterface(options: { input: unknown }): {
    on(event: "line", listener: (line: string) => void): void;
  };
}
