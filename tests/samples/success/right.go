package main

import "fmt"

var moves = []string{"46", "68", "79", "48", "039", "", "017", "26", "13", "24"}

func dial(number string, hops int) {
	if len(number) == hops {
		fmt.Println(number)
		return
	}
	for _, key := range moves[number[len(number)-1]-'0'] {
		dial(number+string(key), hops)
	}
}

func main() {
	for index := 0; ; index++ {
		var start string
		var hops int
		if _, err := fmt.Scan(&start, &hops); err != nil {
			return
		}
		if index > 0 {
			fmt.Println()
		}
		dial(start, hops)
	}
}
