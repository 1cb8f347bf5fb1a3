// One measured process for the Go rows of `pnpm bench`. It prints one line of JSON.
//
//	bench record nexus-memory|nexus-spool|nexus-spool-one-session|otel SINK_URL EVENTS
//	bench builder
//	bench lists SINK_URL MESSAGES
//	bench fleet SINK_URL AGENTS LATER_TURNS
package main

import (
	"encoding/json"
	"log"
	"os"
	"strconv"
	"syscall"
	"time"
)

const warmUpEvents = 2000

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

func measure(deliver contender, events []chat) map[string]float64 {
	start, cpuBefore := time.Now(), cpuSeconds()
	deliver(events)
	return map[string]float64{"seconds": time.Since(start).Seconds(), "cpu_seconds": cpuSeconds() - cpuBefore}
}

func main() {
	var result any
	switch args := os.Args[1:]; {
	case len(args) == 1 && args[0] == "builder":
		result = compareBuilder()
	case len(args) == 4 && args[0] == "record" && contenders[args[1]] != nil:
		deliver := contenders[args[1]](args[2])
		deliver(chats(warmUpEvents, "off"))
		result = measure(deliver, chats(must(strconv.Atoi(args[3])), "nxb"))
	case len(args) == 3 && args[0] == "lists":
		result = newTapBench(args[1]).lists(must(strconv.Atoi(args[2])))
	case len(args) == 4 && args[0] == "fleet":
		result = newTapBench(args[1]).fleet(must(strconv.Atoi(args[2])), must(strconv.Atoi(args[3])))
	default:
		log.Fatal("the first argument is record, builder, lists or fleet")
	}
	check(json.NewEncoder(os.Stdout).Encode(result))
}
