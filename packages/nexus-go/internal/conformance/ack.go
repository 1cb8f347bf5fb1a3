package conformance

import nexus "github.com/rainlib/nexus/packages/nexus-go"

func runAck(in struct {
	Keys    []text
	Body    text
	Compact bool
}) (any, error) {
	if in.Compact {
		return nexus.ValidateEvidenceAck(plain(in.Keys), []byte(in.Body), nexus.AllowCompactAck())
	}
	return nexus.ValidateEvidenceAck(plain(in.Keys), []byte(in.Body))
}
