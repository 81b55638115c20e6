
// Marks whatever goes through process.stdout, console.log included, with the line that wrote it.
function knightMarkOutput() {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (...words) => {
    const [, caller] = new Error().stack.split("\n").filter((frame) => frame.includes(__filename));
    write(`\x1e${caller ? caller.match(/:(\d+):\d+\)?$/)[1] : 0}\x1f`);
    const result = write(...words);
    write("\x1e0\x1f");
    return result;
  };
}
