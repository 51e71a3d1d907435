// What the page and its worker say to each other, and what they use of Emscripten's script.

interface Job {
  compiled: WebAssembly.Module;
  /** Without words, it prints the columns of the input. */
  words: string[] | null;
  input: Uint8Array;
  /** The run ends soon after it has written so many. */
  mostBytes: number;
}

interface News {
  output?: Uint8Array<ArrayBuffer>;
  errors?: Uint8Array<ArrayBuffer>;
  /** It comes last. -1 says that the browser could not go on. */
  status?: number;
}

interface FileSystemOfProgram {
  ErrnoError: new (code: number) => Error;
  makedev(major: number, minor: number): number;
  registerDevice(
    device: number,
    operations: { write(stream: object, memory: Int8Array, start: number, size: number): number },
  ): void;
  mkdev(path: string, device: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
  getStream(descriptor: number): object;
  open(path: string, mode: string): object;
  close(stream: object): void;
}

declare function createProgram(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): void;
}): Promise<{ FS: FileSystemOfProgram; callMain(words: string[]): number; _print_columns(): void }>;
