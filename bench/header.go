//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/consensys/gnark"
)

// systemFact reads a field from one of Linux's files about the machine.
func systemFact(file, field string) string {
	data, _ := os.ReadFile(file)
	match := regexp.MustCompile(`(?m)^` + field + `\s*:\s*(.*)$`).FindSubmatch(data)
	if match == nil {
		return "unknown"
	}
	return string(match[1])
}

func (b *bench) printHeader(ctx context.Context) {
	fmt.Printf("# llzkc benchmarks\n\n- Command: `%s`\n", strings.Join(append([]string{"go run ./bench"}, os.Args[1:]...), " "))
	fmt.Printf("- Machine: %s, %d cores, %s of memory, %s/%s\n",
		systemFact("/proc/cpuinfo", "model name"), runtime.NumCPU(), systemFact("/proc/meminfo", "MemTotal"), runtime.GOOS, runtime.GOARCH)
	fmt.Printf("- %s, gnark %s\n", runtime.Version(), gnark.Version)
	for _, line := range b.peers.report {
		fmt.Println("-", line)
	}
	fmt.Printf("\nCells give a whole process's CPU time (user and system, with children) and peak resident memory, "+
		"from the median of up to %d runs. A dash means not measured.", b.repeat)
	if idle, err := b.execute(ctx, ".", 0, "true"); err == nil {
		fmt.Printf(" An empty process measures %v.", idle)
	}
	fmt.Println()
}
