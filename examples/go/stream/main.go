// Records through the gRPC stream. Set NEXUS_BASE_URL, NEXUS_API_KEY and NEXUS_GRPC_ADDRESS.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/stream"
)

func main() {
	client, err := nexus.NewClient("", "")
	check(err)
	// WithInsecure is for a server on this machine. Without it the stream uses TLS.
	evidence, err := stream.New(client, os.Getenv("NEXUS_GRPC_ADDRESS"), stream.WithInsecure(), stream.WithCompactAck())
	check(err)
	defer evidence.Close()
	recorder, err := nexus.NewRecorder(client, nexus.NewMemorySpool(),
		nexus.WithSender(evidence), nexus.WithContentCapture(nexus.CaptureFull))
	check(err)

	session := recorder.Session("streamed-1")
	for _, piece := range []string{"Your bag ", "is in ", "Oslo."} {
		_, err = session.Delta(nexus.Message{Role: "assistant", Content: piece, MessageID: "m1"})
		check(err)
	}

	result, err := recorder.Close(context.Background())
	check(err)
	fmt.Printf("%d accepted, %d pending\n", result.Accepted, result.Pending)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
