package protocol

import (
	"crypto/rand"
	"encoding/hex"
)

// RandomHex gives that many random bytes, as hex digits.
func RandomHex(size int) string {
	random := make([]byte, size)
	rand.Read(random) // It never fails.
	return hex.EncodeToString(random)
}
