package lower_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/lower"
)

// cube loads a circuit with the constraints square = x*x, copy = square and out = copy*x.
func cube() *ir.Op {
	const path = "testdata/cube.llzk"
	source, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	module, err := load.Source(path, source, load.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return module
}

func ExampleModule() {
	system, err := lower.Module(context.Background(), cube(), lower.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for i, row := range system.Rows() {
		var signals []string
		for _, term := range slices.Concat(row.A, row.B, row.C) {
			signals = append(signals, system.Path(term.Wire))
		}
		fmt.Printf("row %d, from line %d: %v\n", i, row.Source.Pos.Line, signals)
	}
	// Output:
	// row 0, from line 21: [main.x main.x main.square]
	// row 1, from line 22: [main.square main.copy]
	// row 2, from line 24: [main.copy main.x main.out]
}

func ExampleSystem_Optimize() {
	ctx := context.Background()
	system, err := lower.Module(ctx, cube(), lower.Options{})
	if err != nil {
		log.Fatal(err)
	}
	optimized, err := system.Optimize(ctx, lower.OptimizeOptions{Level: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(system.Len(), "rows over", system.Wires().Total, "wires")
	fmt.Println(optimized.Len(), "rows over", optimized.Wires().Total, "wires")
	// Output:
	// 3 rows over 5 wires
	// 2 rows over 4 wires
}

func ExampleSystem_Gates() {
	ctx := context.Background()
	system, err := lower.Module(ctx, cube(), lower.Options{})
	if err != nil {
		log.Fatal(err)
	}
	optimized, err := system.Optimize(ctx, lower.OptimizeOptions{Level: 2, ForGates: true})
	if err != nil {
		log.Fatal(err)
	}
	if err := optimized.Gates().Print(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// gate 0: -main.x*main.x + main.square == 0  // testdata/cube.llzk:21 in main
	// gate 1: -main.square*main.x + main.out == 0  // cube.circom:9 in main
}
