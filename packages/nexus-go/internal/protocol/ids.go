package protocol

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"
)

// HashParts frames each part as its length (8 bytes, big-endian) and its bytes, so that no two
// lists hash alike, and gives the SHA-256 in hex.
func HashParts(parts ...string) string {
	var framed []byte
	for _, part := range parts {
		framed = append(binary.BigEndian.AppendUint64(framed, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(framed)
	return hex.EncodeToString(sum[:])
}

// Work that runs twice must give the same IDs both times, in any language and any later release.

// DeriveTraceID names the trace of a session that was given an operation ID.
func DeriveTraceID(operationID, sessionID string) string {
	return HashParts("nexus:trace:v1", operationID, sessionID)[:32]
}

// DeriveSpanID names the span of an event that was given an event ID.
func DeriveSpanID(operationID, sessionID, eventID string) string {
	return HashParts("nexus:span:v1", operationID, sessionID, eventID)[:16]
}

// DeriveDestination names who spooled rows are meant for, without storing the key.
func DeriveDestination(baseURL, apiKey string) string {
	return HashParts("nexus:destination:v1", strings.TrimRight(baseURL, "/"), apiKey)
}

// RandomHex gives that many random bytes, as hex digits.
func RandomHex(size int) string {
	random := make([]byte, size)
	rand.Read(random) // It never fails.
	return hex.EncodeToString(random)
}

// NewEventIDs gives a version 4 UUID and a span ID, from one read and in one allocation.
func NewEventIDs() (eventID, spanID string) {
	var random [24]byte
	rand.Read(random[:])
	random[6], random[8] = random[6]&0x0f|0x40, random[8]&0x3f|0x80
	text := make([]byte, 0, 64)
	for _, group := range [][]byte{random[:4], random[4:6], random[6:8], random[8:10], random[10:16]} {
		text = append(hex.AppendEncode(text, group), '-')
	}
	both := string(hex.AppendEncode(text, random[16:]))
	return both[:36], both[37:]
}
