/* exported Runner */
"use strict";

/**
 * @typedef {object} Outcome
 * @property {number} status The program's, or one of those in Runner.
 * @property {Blob} output
 * @property {string} errors
 */

/** Runs the program in a worker, one run at a time. */
class Runner {
  static failed = -1;
  static stopped = -2;
  /** The output was cut short, as by a closed pipe. */
  static cut = 141;

  /**
   * @param {string} script The worker's.
   * @param {Promise<WebAssembly.Module>} compiled
   */
  constructor(script, compiled) {
    this.address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.compiled = compiled;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {((status: number) => void) | null} Ends the present run. */
    this.finish = null;
  }

  /**
   * It first stops any other run.
   * @param {Omit<Job, "compiled">} job
   * @returns {Promise<Outcome>}
   */
  run(job) {
    this.stop();
    const worker = (this.worker ??= new Worker(this.address));
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const output = [];
    const decoder = new TextDecoder();
    let errors = "";
    return new Promise((resolve) => {
      /** @param {number} status */
      const finish = (status) => {
        if (this.finish === finish) this.finish = null;
        resolve({ status, output: new Blob(output), errors });
      };
      this.finish = finish;
      worker.onerror = () => finish(Runner.failed);
      /** @param {MessageEvent<News>} event */
      worker.onmessage = ({ data: news }) => {
        if (news.output) output.push(news.output);
        if (news.errors && errors.length < 10_000) errors += decoder.decode(news.errors);
        if (news.status !== undefined) finish(news.status);
      };
      this.compiled
        .then((compiled) => worker.postMessage({ ...job, compiled }))
        .catch(() => finish(Runner.failed));
    });
  }

  stop() {
    if (!this.finish) return;
    this.worker?.terminate();
    this.worker = null;
    this.finish(Runner.stopped);
  }
}
