package nexus

import (
	"cmp"
	"fmt"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// WithAdoptFrom also sends the spooled events that were recorded with one former base URL or API
// key, as is needed after a key rotation. Whichever of the two is empty is the client's own.
func WithAdoptFrom(baseURL, apiKey string) RecorderOption {
	return func(r *Recorder) { r.adoptFrom = func() (string, string) { return baseURL, apiKey } }
}

// WithAdopt also sends the spooled events of every other key or base URL that no live recorder is
// using, and warns with SPOOL_ADOPTED. They may be another tenant's: prefer [WithAdoptFrom].
func WithAdopt() RecorderOption { return func(r *Recorder) { r.adoptsAll = true } }

func (r *Recorder) attach(client *Client) error {
	if r.adoptFrom != nil {
		baseURL, apiKey := r.adoptFrom()
		if client != nil && baseURL+apiKey != "" {
			baseURL, apiKey = cmp.Or(baseURL, client.baseURL), cmp.Or(apiKey, client.apiKey())
		}
		if baseURL == "" || apiKey == "" {
			return invalidConfig("WithAdoptFrom needs a base URL or an API key, and both if there is no client")
		}
		if err := r.spool.AdoptFrom(r.destination, protocol.DeriveDestination(baseURL, apiKey)); err != nil {
			return err
		}
	}
	foreign, err := r.attachAndCountForeign(false)
	if before := foreign; err == nil && r.adoptsAll {
		if foreign, err = r.attachAndCountForeign(true); err == nil && foreign < before {
			message := "WithAdopt took %d events that were meant for another key or base URL; WithAdoptFrom takes only those you name"
			r.report(&APIError{Code: CodeSpoolAdopted, Message: fmt.Sprintf(message, before-foreign)})
		}
	}
	if err == nil && foreign > 0 {
		message := "%d spooled events are meant for another key or base URL; if they are this application's, name it in WithAdoptFrom"
		r.report(&APIError{Code: CodeSpoolForeignRows, Message: fmt.Sprintf(message, foreign)})
	}
	return err
}

func (r *Recorder) attachAndCountForeign(adopt bool) (foreign int, err error) {
	if err = r.spool.Attach(r.destination, adopt); err != nil {
		return 0, err
	}
	counts, err := r.spool.Counts(r.destination)
	return counts.Foreign, err
}
