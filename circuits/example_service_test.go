package circuits_test

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/llzkc/llzkc/circuits"
)

//go:embed testdata/embedded
var embedded embed.FS

// compileFactors returns a circuit that takes a public n and two private factors of it, neither 1.
func compileFactors() *circuits.Circuit {
	circuit, err := circuits.CompileFS(context.Background(), embedded, "testdata/embedded/main.llzk", circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return circuit
}

func ExampleCompileFS() {
	// The variable embedded is an embed.FS, declared under "//go:embed testdata/embedded".
	circuit, err := circuits.CompileFS(context.Background(), embedded, "testdata/embedded/main.llzk", circuits.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(circuit.Includes(), circuit.Size().PrivateInputs)
	// Output: [testdata/embedded/lib/notone.llzk] 2
}

func ExampleInputByName() {
	input := circuits.InputByName(map[string][]*big.Int{
		"n":       {big.NewInt(35)},
		"factors": {big.NewInt(5), big.NewInt(7)},
	})
	witness, err := compileFactors().Witness(context.Background(), input, circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(witness.Public())
	// Output: [35]
}

func ExampleInputByPosition() {
	n, factors := big.NewInt(35), []*big.Int{big.NewInt(5), big.NewInt(7)}
	input := circuits.InputByPosition([]*big.Int{n}, factors)
	witness, err := compileFactors().Witness(context.Background(), input, circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(witness.Public())
	// Output: [35]
}

func ExampleFalseError() {
	input := circuits.InputJSON("request", []byte(`{"n": 35, "factors": [35, 1]}`))
	_, err := compileFactors().Witness(context.Background(), input, circuits.WitnessOptions{})
	if failure, isFalse := errors.AsType[*circuits.FalseError](err); isFalse {
		pos, _ := failure.Position()
		fmt.Println(failure.Component(), "fails on line", pos.Line, "of", pos.File)
	}
	// Output: main.second fails on line 18 of testdata/embedded/lib/notone.llzk
}

func ExampleInputError() {
	input := circuits.InputByName(map[string][]*big.Int{"n": {big.NewInt(35)}})
	_, err := compileFactors().Witness(context.Background(), input, circuits.WitnessOptions{})
	if malformed, ok := errors.AsType[*circuits.InputError](err); ok {
		fmt.Println(malformed)
	}
	// Output: input "factors" must be an array of shape [2], but it is missing
}

// One circuit and one key serve any number of goroutines.
func ExampleProvingKey_Prove_goroutines() {
	ctx, circuit := context.Background(), compileFactors()
	provingKey, verifyingKey, err := circuit.DevSetup(ctx)
	if err != nil {
		log.Fatal(err)
	}
	var group sync.WaitGroup
	for _, request := range []string{"[35, [5, 7]]", "[33, [3, 11]]", "[4, [2, 2]]"} {
		group.Go(func() {
			witness, err := circuit.Witness(ctx, circuits.InputJSON("request", []byte(request)), circuits.WitnessOptions{})
			if err != nil {
				log.Fatal(err)
			}
			proof, err := provingKey.Prove(ctx, witness)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Println(witness.Public(), verifyingKey.Verify(witness.Public(), proof) == nil)
		})
	}
	group.Wait()
	// Unordered output:
	// [35] true
	// [33] true
	// [4] true
}

func ExampleProvingKey_Prove_cancellation() {
	ctx, cancel := context.WithCancel(context.Background())
	circuit := compileFactors()
	provingKey, _, err := circuit.DevSetup(ctx)
	if err != nil {
		log.Fatal(err)
	}
	witness, err := circuit.Witness(ctx, circuits.InputJSON("request", []byte("[35, [5, 7]]")), circuits.WitnessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	cancel() // the client has gone away
	_, err = provingKey.Prove(ctx, witness)
	fmt.Println(errors.Is(err, context.Canceled))
	// Output: true
}

// However many requests come and are called off, at most two proofs take memory at once.
func ExampleLimiter() {
	circuit := compileFactors()
	limiter := circuits.NewLimiter(2)
	provingKey, _, err := circuit.DevSetup(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	handle := func(ctx context.Context, request string) (proof *circuits.Proof, err error) {
		err = limiter.Do(ctx, func(ctx context.Context) error {
			// Pass on this ctx, and not the outer one: it is how the limiter learns of gnark's work.
			input := circuits.InputJSON("request", []byte(request))
			witness, err := circuit.Witness(ctx, input, circuits.WitnessOptions{})
			if err != nil {
				return err
			}
			proof, err = provingKey.Prove(ctx, witness)
			return err
		})
		return proof, err
	}
	var group sync.WaitGroup
	for _, request := range []string{"[35, [5, 7]]", "[33, [3, 11]]", "[4, [2, 3]]"} {
		group.Go(func() {
			_, err := handle(context.Background(), request)
			fmt.Println(request, "proved:", err == nil)
		})
	}
	group.Wait()
	// Unordered output:
	// [35, [5, 7]] proved: true
	// [33, [3, 11]] proved: true
	// [4, [2, 3]] proved: false
}

func ExampleProvingKey_ProveBatch() {
	ctx := context.Background()
	provingKey, _, err := compileFactors().DevSetup(ctx)
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "batch")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	const inputs = "[35, [5, 7]]\n[35, [5, 8]]\n[33, [3, 11]]\n"
	for range 2 { // the second run finds nothing left to do
		summary, err := provingKey.ProveBatch(ctx, "inputs", strings.NewReader(inputs), filepath.Join(folder, "results.jsonl"), circuits.BatchOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%+v\n", summary)
	}
	// Output:
	// {Proved:2 False:1 Failed:0 Resumed:0}
	// {Proved:2 False:1 Failed:0 Resumed:3}
}
