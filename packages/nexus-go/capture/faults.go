package capture

import (
	"errors"
	"fmt"
	"log/slog"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// faults keeps trouble in recording away from the application's call, and tells its handler.
type faults struct {
	tap *tap
	// session is nil if the request has none.
	session recording.Session
}

func (f faults) tell(fault error) {
	// If the handler panics, there is nobody left to tell.
	defer func() { _ = recover() }()
	var known *nexus.APIError
	switch {
	case f.tap.onError != nil && errors.As(fault, &known):
		f.tap.onError(known)
	case f.session != nil:
		f.session.Report(fault)
	default:
		slog.Warn("nexus capture", "error", fault)
	}
}

func (f faults) tellOnce(code, message string) {
	if _, wasTold := f.tap.told.LoadOrStore(code, true); !wasTold {
		f.tell(&nexus.APIError{Code: code, Message: message})
	}
}

// guard runs a step of recording, which must not take the application down with it.
func (f faults) guard(step func()) {
	defer func() {
		if panicked := recover(); panicked != nil {
			f.tell(&nexus.APIError{Code: nexus.CodeCaptureUnsupported, Message: fmt.Sprint("part of a model call was not recorded: ", panicked)})
		}
	}()
	step()
}
