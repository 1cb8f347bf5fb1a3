package transport

// MaxRequests of one recorder may be in flight, since many customers make many small batches.
const MaxRequests = 64
