//go:build !unix

package generator

import "io/fs"

// isPrivate trusts the folder, since the mode of a file says nothing of other users here.
func isPrivate(fs.FileInfo) bool { return true }

// reserve declines, so memories come from Go's heap, and commit and release are never called.
func reserve(int) []byte { return nil }

func commit([]byte) bool { return false }

func release([]byte) {}
