/* exported tasks, sampleRows */
"use strict";

/**
 * @typedef {object} Field
 * @property {string} name Its key in the address.
 * @property {string} label
 * @property {string} example
 * @property {string} [option] The word before its value.
 * @property {boolean} [isOptional] It may be empty, and is then left out.
 * @property {Record<string, string>} [choices] What each value is called.
 * @property {boolean} [isColumn] Its value is a column's number, so no address has a file's text.
 * @property {boolean} [isWide]
 */

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} command
 * @property {Field[]} fields
 * @property {string[]} [ending] The words after those of the fields.
 */

/** @type {(example: string) => Field} */
const amount = (example) => ({ name: "amount", label: "Amount", example });

/** @type {(example: string) => Field} */
const upTo = (example) => ({ name: "max", label: "Up to", example, option: "--max" });

/** @type {(example: string) => Field} */
const coins = (example) => ({ name: "coins", label: "Coins, with commas", example, option: "--moves" });

/** @type {(example: string) => Field} */
const supply = (example) => ({
  name: "supply",
  label: "How many of each (empty for no limit)",
  example,
  option: "--supply",
  isOptional: true,
  isWide: true,
});

/** @type {Field[]} */
const twoSets = [
  { name: "alice", label: "Alice takes", example: "2^k", option: "--moves" },
  { name: "bob", label: "Bob takes", example: "3^k", option: "--moves" },
];

/** @type {Task[]} */
const tasks = [
  {
    name: "game",
    title: "The contest's game",
    about:
      "Alice takes a power of 2 and Bob a power of 3, in turn. " +
      "Together they want to empty the pile in the fewest moves.",
    command: "path",
    fields: [{ ...amount("37"), label: "Stones", isWide: true }, ...twoSets],
  },
  {
    name: "coins",
    title: "Fewest coins",
    about: "Pay an amount exactly, with as few coins as possible. 25:2 is two coins of 25.",
    command: "path",
    fields: [amount("63"), coins("1,5,10,21,25"), supply("")],
  },
  {
    name: "ways",
    title: "Ways to pay",
    about: "Count the different ways to pay an amount.",
    command: "solve",
    fields: [
      amount("100"),
      coins("1,5,10,25"),
      supply(""),
      {
        name: "order",
        label: "The order of the coins",
        example: "",
        choices: { "": "does not matter", "--ordered": "matters" },
        isOptional: true,
        isWide: true,
      },
    ],
    ending: ["--ways"],
  },
  {
    name: "knapsack",
    title: "Knapsack",
    about: "Pack the items that are worth most, within a weight. 4@40 weighs 4 and is worth 40.",
    command: "path",
    fields: [
      { ...amount("10"), label: "Most weight", isWide: true },
      { ...coins("5@10,4@40,6@30,3@50"), label: "Items, as weight@value", isWide: true },
      supply("1"),
    ],
    ending: ["--at-most", "--cost", "most"],
  },
  {
    name: "greedy",
    title: "Greedy against best",
    about:
      "Greedy always pays with the largest coin that fits. The table has each amount with " +
      "greedy's number of coins, and the picture shows where fewer would do.",
    command: "table",
    fields: [upTo("30"), coins("1,3,4")],
    ending: ["--greedy"],
  },
  {
    name: "wins",
    title: "Who wins",
    about: "Now Alice and Bob compete. Alice starts, and both play as well as they can.",
    command: "table",
    fields: [
      upTo("30"),
      { ...coins("1..3"), label: "A move takes" },
      {
        name: "last",
        label: "Whoever makes the last move",
        example: "--last-wins",
        choices: { "--last-wins": "wins", "--last-loses": "loses" },
        isWide: true,
      },
    ],
  },
  {
    name: "payment",
    title: "Match a payment",
    about: "Find the fewest rows of a CSV file that add up to a payment.",
    command: "path",
    fields: [
      { ...amount("375.00"), label: "Payment", isWide: true },
      { name: "column", label: "Amounts are in", example: "2", option: "--column", isColumn: true },
      {
        name: "label",
        label: "Names are in",
        example: "1",
        option: "--label-column",
        isColumn: true,
        isOptional: true,
      },
    ],
    ending: ["--moves", "@rows.csv", "--supply", "1"],
  },
  {
    name: "census",
    title: "Census",
    about: "Count the piles by the moves that they need.",
    command: "stats",
    fields: [{ ...upTo("10000"), isWide: true }, ...twoSets],
  },
];

const sampleRows = `invoice,amount
INV-101,120.50
INV-102,75.25
INV-103,310.00
INV-104,179.25
Credit note 7,-20.00
`;
