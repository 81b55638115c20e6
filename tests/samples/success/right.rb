MOVES = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]

def dial(number, hops)
  return puts(number) if number.size == hops
  MOVES[number[-1].to_i].each_char { |key| dial(number + key, hops) }
end

$stdin.each_with_index do |line, index|
  start, hops = line.split
  puts if index > 0
  dial(start, hops.to_i)
end
