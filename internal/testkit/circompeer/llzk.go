package circompeer

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/circuits"
)

// CheckLLZK checks that the LLZK of a circuit, compiled with [Program.Options], passes [circuits.Check], and compiles
// to the very same .r1cs and .sym files.
func CheckLLZK(ctx context.Context, circuit *circuits.Circuit) error {
	const name = "written.llzk"
	var text bytes.Buffer
	if err := circuit.WriteLLZK(&text); err != nil {
		return err
	}
	if err := circuits.Check(ctx, name, text.Bytes(), circuits.Options{}); err != nil {
		return fmt.Errorf("checking the written LLZK: %w", err)
	}
	again, err := circuits.Compile(ctx, name, text.Bytes(), circuits.Options{Optimization: circuits.O0})
	if err != nil {
		return fmt.Errorf("compiling the written LLZK: %w", err)
	}
	want, err := hashOfFiles(circuit)
	if err != nil {
		return err
	}
	got, err := hashOfFiles(again)
	if err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return errors.New("the written LLZK compiles to other rows or names than the circom source")
	}
	return nil
}

func hashOfFiles(circuit *circuits.Circuit) ([]byte, error) {
	hash := sha256.New()
	err := errors.Join(circuit.WriteR1CS(hash), circuit.WriteSym(hash))
	return hash.Sum(nil), err
}
