package parts

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

const (
	// MaxBodyBytes is about what providers accept in one request.
	MaxBodyBytes = 32 << 20
	// pieceBytes lets a piece fit one event even when escaping doubles it.
	pieceBytes = 500_000
)

// InPieces gives the body to store for text: the text itself, or a list of the pieces that hold it.
// addPiece takes one piece's body, and gives its span ID.
func InPieces(text string, addPiece func(body string) (spanID string)) string {
	if len(text) <= protocol.MaxFullBodyBytes && protocol.CheckStrictJSON(text) == nil {
		return text
	}
	var spanIDs []any
	for rest := text; rest != ""; {
		end := min(len(rest), pieceBytes)
		for end < len(rest) && !utf8.RuneStart(rest[end]) {
			end--
		}
		spanIDs, rest = append(spanIDs, addPiece(jsontree.Encode(jsontree.Of("text", rest[:end])))), rest[end:]
	}
	return jsontree.Encode(jsontree.Of("pieces", spanIDs, "digest", conversations.DigestOf(text).String()))
}

const (
	// maxKeptStringBytes spares a string that could be smaller than the marker that keeps its start.
	maxKeptStringBytes = 4096
	// startCodePoints is enough of a long text to tell what it was.
	startCodePoints = 512
)

const base64Characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=_-"

type largeString struct {
	text    string
	replace func(any)
}

// Shrink makes markers of the large strings in JSON text, media first, as far as fitting needs. The
// result may still be too large.
func Shrink(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	root, isJSON := jsontree.Parse(text)
	if !isJSON {
		return text
	}
	var media, others []largeString
	jsontree.Walk(root, func(value any, replace func(any)) {
		switch text, _ := value.(string); {
		case len(text) <= maxKeptStringBytes:
		case strings.HasPrefix(text, "data:") || strings.TrimLeft(text, base64Characters) == "":
			media = append(media, largeString{text, replace})
		default:
			others = append(others, largeString{text, replace})
		}
	})
	largestFirst := func(a, b largeString) int { return len(b.text) - len(a.text) }
	slices.SortStableFunc(media, largestFirst)
	slices.SortStableFunc(others, largestFirst)
	size := len(jsontree.Encode(root))
	for at, large := range slices.Concat(media, others) {
		if size <= maxBytes {
			break
		}
		details := jsontree.Of("bytes", jsontree.Int(len(large.text)))
		if at >= len(media) {
			details.Set("start", fmt.Sprintf("%.*s", startCodePoints, large.text))
		}
		marker := jsontree.Of(aievent.OmittedMarker, details)
		large.replace(marker)
		size += len(jsontree.Encode(marker)) - len(jsontree.Encode(large.text))
	}
	return jsontree.Encode(root)
}
