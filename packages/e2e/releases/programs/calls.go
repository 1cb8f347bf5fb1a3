// Does what calls.mjs does.
package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	"github.com/rainlib/nexus/packages/nexus-go/spool"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	sessionID, path, closeMs, url := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	client := must(nexus.NewClient("", ""))
	recorder := must(nexus.NewRecorder(client, must(spool.Open(path)), nexus.WithContentCapture(nexus.CaptureFull)))
	ctx := nexus.ContextWithSession(context.Background(), recorder.Session(sessionID, nexus.WithCustomerAccountID("ada")))
	tap := &http.Client{Transport: capture.Transport(nil)}
	for _, body := range os.Args[5:] {
		reply := must(tap.Do(must(http.NewRequestWithContext(ctx, "POST", url, strings.NewReader(body)))))
		must(io.ReadAll(reply.Body))
		must(0, reply.Body.Close())
	}
	ctx, cancel := context.WithTimeout(ctx, must(time.ParseDuration(closeMs+"ms")))
	defer cancel()
	must(recorder.Close(ctx))
}
