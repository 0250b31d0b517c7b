//go:build !unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
)

// These systems have no names for descriptors, and no owners or groups that a mode speaks of.

func copyDescriptor(int) (*os.File, error)       { return nil, errors.ErrUnsupported }
func copyGroup(*os.File, fs.FileInfo) bool       { return true }
func checkWritePermission(string) error          { return nil }
func checkReplaceable(string, fs.FileInfo) error { return nil }
