package protocol

import "strings"

const (
	// MaxLabelNameBytes is short, because a label's or a score's name heads a column.
	MaxLabelNameBytes = 64
	// MaxLabelsPerEvent of the longest labels fit an event's attributes, even with every character escaped.
	MaxLabelsPerEvent = 16
	// MaxScore holds on either side of zero. Whole numbers stay exact, and no sum of scores overflows.
	MaxScore = MaxSequence
)

// LabelNameRule completes a sentence about a refused name of a label or a score.
var LabelNameRule = TextRule(MaxLabelNameBytes) + ", and none of = < > !"

// IsLabelName also judges a score's name. A filter such as thumbs<0 ends the name at its operator.
func IsLabelName(name string) bool {
	return isText(name, MaxLabelNameBytes) && !strings.ContainsAny(name, "=<>!")
}
