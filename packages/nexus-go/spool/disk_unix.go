//go:build linux || darwin || freebsd

package spool

import "syscall"

func freeBytes(path string) (free int64, known bool) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(path, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err == nil && disk.Blocks > 0
}
