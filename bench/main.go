// Command bench writes the benchmarks' circuits to a folder.
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"

	"github.com/llzkc/llzkc/bench/internal/workload"
)

func main() {
	dir := flag.String("write", ".", "folder for the circuits")
	rows := flag.Float64("rows", 1e5, "rows at -O 0")
	flag.Parse()
	for _, w := range workload.All() {
		n := w.FullSize
		if !w.IsShape() {
			n = w.SizeFor(int(*rows))
		}
		if err := w.Write(filepath.Join(*dir, fmt.Sprintf("%s-%d", w.Name, n)), n); err != nil {
			log.Fatal(err)
		}
	}
}
