//go:build !linux

package grow

func adviseHugePages(_, _ uintptr) {}
