/* global createProgram */
// Runs the program for the page. The compiled program's own script stands before this one.

/**
 * Gives a standard descriptor a device of its own, whose bytes go to `receive`.
 * @param {FileSystemOfProgram} files
 * @param {number} descriptor
 * @param {(bytes: Uint8Array<ArrayBuffer>) => boolean} receive Returns whether it wants more.
 */
function capture(files, descriptor, receive) {
  const brokenPipe = 64;
  const device = files.makedev(70, descriptor);
  files.registerDevice(device, {
    write(_stream, memory, start, size) {
      if (!receive(new Uint8Array(memory.slice(start, start + size)))) {
        throw new files.ErrnoError(brokenPipe);
      }
      return size;
    },
  });
  files.mkdev(`/dev/captured${descriptor}`, device);
  files.close(files.getStream(descriptor));
  files.open(`/dev/captured${descriptor}`, "w");
}

/** @param {MessageEvent<Job>} event */
self.onmessage = async ({ data: { compiled, words, input, mostBytes } }) => {
  /** @type {(news: News) => void} */
  const tell = (news) => self.postMessage(news);
  try {
    // Each run gets a fresh instance, as it would get a fresh process.
    const program = await createProgram({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then(receive, () => tell({ status: -1 }));
      },
    });
    const files = program.FS;
    files.writeFile("rows.csv", input);
    files.close(files.getStream(0));
    files.open("rows.csv", "r");
    let room = mostBytes;
    capture(files, 1, (output) => {
      tell({ output });
      return (room -= output.length) > 0;
    });
    capture(files, 2, (errors) => (tell({ errors }), true));
    tell({ status: words ? program.callMain(words) : (program._print_columns(), 0) });
  } catch {
    tell({ status: -1 });
  }
};
