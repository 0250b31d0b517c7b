//go:build !linux

package generator

func preferHugePages([]byte) {}
