package generator

// Every generator holds circom's library for its field: some 80 functions with names such as Fr_add. This file
// recognizes the library by a digest. A generator with a known one is made faster in four ways, none of which changes
// a value:
//
//   - The host does the slow arithmetic with gnark-crypto (arithmetic.go).
//   - The busiest functions get shortcuts (shortcuts.go).
//   - The host copies arrays of constants (constants.go).
//   - Small functions of the library are inlined into its others.

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

const (
	libraryPrefix = "Fr_"
	// libraryDataEnd is the address at which the library's constants end. The word at address 0 is not one of them.
	libraryDataEnd = 1952
	// maxInlined is the size of the largest function of the library that is copied into its callers there.
	maxInlined = 200
)

// A library is the functions from first up to end.
type library struct{ first, end int }

// findLibrary returns the first run of functions that are named as the library's. It may be empty.
func findLibrary(m *wasm.Module) (lib library) {
	isInLibrary := func(i int) bool { return strings.HasPrefix(m.Funcs[i].Name, libraryPrefix) }
	for lib.first < len(m.Funcs) && !isInLibrary(lib.first) {
		lib.first++
	}
	for lib.end = lib.first; lib.end < len(m.Funcs) && isInLibrary(lib.end); {
		lib.end++
	}
	return lib
}

// digest covers all that the library's behaviour depends on: its names, types, code and constants. It does not depend
// on how many imports come before the library.
func (lib library) digest(m *wasm.Module) string {
	var b []byte
	for _, f := range m.Funcs[lib.first:lib.end] {
		b = fmt.Appendf(b, "func %q %q %q %d\n", f.Name, f.Type, f.Locals, len(f.Code))
		for _, in := range f.Code {
			if in.Op == wasm.Call {
				in.Arg -= int64(lib.first)
			}
			b = binary.AppendVarint(append(b, byte(in.Op)), in.Arg)
		}
	}
	for _, data := range m.Data {
		isStackPointer := data.Offset == 0 && len(data.Bytes) == 4
		if data.Offset < libraryDataEnd && !isStackPointer {
			b = append(fmt.Appendf(b, "data %d %d\n", data.Offset, len(data.Bytes)), data.Bytes...)
		}
	}
	digest := sha256.Sum256(b)
	return hex.EncodeToString(digest[:])
}

// knownField returns the name of the field of a library, or "" for a library that llzkc does not know. circom has had
// one for each field up to 2.2.3. TestCircomsGenerators prints the digest of another.
func knownField(digest string) string {
	switch digest {
	case "1f8816c89de1c31d862dc13729b2c6427a2fac3c042d6d36d8c2ba3f8a5de390":
		return "bn128"
	case "285386f3f12c3d3d82c9cdfd4152f82ee1513579aebb206791a16b46fa66a9f4":
		return "bls12381"
	case "467279a7eaf2db2a98f472d5109f240a54ed53d27a5889c8ec39cdc2a680b457":
		return "bls12377"
	}
	return ""
}

// accelerate makes the library faster if it is a known one, and leaves any other module alone. It returns the
// functions that the module now imports from ownModule.
func accelerate(m *wasm.Module) ([]hostFunc, error) {
	lib := findLibrary(m)
	name := knownField(lib.digest(m))
	if name == "" {
		return nil, nil
	}
	f, err := field.Parse(name)
	if err != nil {
		return nil, err
	}
	for i := range m.Funcs { // Shortcuts call functions by name, and must not find one of the circuit's.
		if isInLibrary := lib.first <= i && i < lib.end; !isInLibrary && !m.Funcs[i].IsImport() {
			m.Funcs[i].Name = ""
		}
	}
	host := arithmeticFuncs(f)
	for _, h := range host {
		m.Add(h.asImport())
	}
	host = append(host, gatherConstants(m))
	if err := addShortcuts(m, f); err != nil {
		return nil, err
	}
	// wazero inlines nothing, and most of these functions only call a few others. Callees come before callers.
	for i := lib.first; i < lib.end; i++ {
		m.Inline(i, maxInlined)
	}
	return host, nil
}
