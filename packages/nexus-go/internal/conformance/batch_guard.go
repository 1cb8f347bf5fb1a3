package conformance

import nexus "github.com/rainlib/nexus/packages/nexus-go"

// spanInput lets a recipe stand for the fields that vectors make long.
type spanInput struct {
	nexus.Span
	Name           text `json:"name"`
	AttributesJSON text `json:"attributes_json"`
	OutputPreview  text `json:"output_preview"`
}

func runBatchGuard(in struct {
	Keys []text
	Span spanInput
}) (any, error) {
	span := in.Span.Span
	span.Name, span.AttributesJSON, span.OutputPreview = string(in.Span.Name), string(in.Span.AttributesJSON), string(in.Span.OutputPreview)
	body, err := nexus.EncodeEvidenceBatch(itemsOf(in.Keys, span))
	return object{"body": string(body), "size": len(body)}, err
}
