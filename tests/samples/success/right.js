const MOVES = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"];

function dial(number, hops) {
  if (number.length === hops) return number + "\n";
  return MOVES[Number(number.slice(-1))].split("").map((key) => dial(number + key, hops)).join("");
}

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
process.stdout.write(lines.map((line) => dial(line[0], Number(line.slice(2)))).join("\n"));
