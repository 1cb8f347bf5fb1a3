// Command conformance is the Go driver for the runner in conformance/: a case on each line in, and
// its result on a line out.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"

	"github.com/rainlib/nexus/packages/nexus-go/internal/conformance"
)

func main() {
	driver := conformance.Driver{FaultServer: os.Getenv("NEXUS_FAULT_SERVER"), Disk: disk}
	cases, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	answers.SetEscapeHTML(false)
	for {
		var next conformance.Case
		if err := cases.Decode(&next); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		result, err := driver.Run(next)
		answer := map[string]any{"result": result}
		if err != nil {
			answer = map[string]any{"failure": err.Error()}
		}
		if err := answers.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}
