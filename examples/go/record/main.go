// Records a session through a spool on disk. Set NEXUS_BASE_URL and NEXUS_API_KEY.
package main

import (
	"context"
	"fmt"
	"log"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/spool"
)

func main() {
	client, err := nexus.NewClient("", "")
	check(err)
	disk, err := spool.Open("spool/nexus.db")
	check(err)
	recorder, err := nexus.NewRecorder(client, disk, nexus.WithContentCapture(nexus.CaptureFull))
	check(err)

	session := recorder.Session("support-42", nexus.WithCustomerAccountID("acme"))
	_, err = session.Message(nexus.Message{Role: "user", Content: "Where is my bag?"})
	check(err)
	_, err = session.ToolCall(nexus.ToolCall{CallID: "c1", Name: "find_bag", Arguments: map[string]string{"tag": "X1"}})
	check(err)
	_, err = session.ToolResult(nexus.ToolResult{CallID: "c1", Result: map[string]string{"at": "OSL"}})
	check(err)

	result, err := recorder.Close(context.Background())
	check(err)
	fmt.Printf("%d accepted, %d pending\n", result.Accepted, result.Pending)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
