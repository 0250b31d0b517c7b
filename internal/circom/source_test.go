package circom_test

// This file tests what a source may look like as a whole: its encoding, its size, and whether it is circom at all.

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/llzkc/llzkc/internal/circom"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir/text"
)

func TestSourcesAsUsersSaveThem(t *testing.T) {
	const (
		main    = "// größer\npragma circom 2.1.0;\ninclude \"lib.circom\";\ncomponent main = T(); // the end\n"
		library = "template T() {\n signal input x;\n log(\"größer\");\n signal output y <== x * x;\n}\n"
	)
	inUTF16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			require.NoError(t, err)
			return encoded
		}
	}
	compile := func(main, library string) (string, error) {
		opts := withoutFiles(limits.Limits{})
		opts.FS = fstest.MapFS{"lib.circom": {Data: []byte(library)}}
		module, err := circom.Compile(t.Context(), "main.circom", []byte(main), opts)
		if err != nil {
			return "", err
		}
		var printed strings.Builder
		err = text.Print(&printed, module)
		return printed.String(), err
	}
	clean, err := compile(main, library)
	require.NoError(t, err)
	for name, save := range map[string]func(string) string{
		"byte-order mark":      func(s string) string { return "\uFEFF" + s },
		"CRLF":                 strings.NewReplacer("\n", "\r\n").Replace,
		"no final newline":     strings.TrimSpace,
		"tabs":                 strings.NewReplacer("\n ", "\n\t").Replace,
		"no-break spaces":      strings.NewReplacer(";\n", ";\u00A0\n").Replace,
		"Latin-1 in a comment": strings.NewReplacer("// größer", "// gr\xF6\xDFer").Replace,
		"UTF-16LE":             inUTF16(unicode.LittleEndian),
		"UTF-16BE":             inUTF16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			require.True(t, circom.IsSource("-", []byte(save(main))))
			got, err := compile(save(main), save(library))
			require.NoError(t, err)
			require.Equal(t, clean, got)
			_, err = compile(save(main), save(strings.Replace(library, "x * x", "x * z", 1)))
			require.ErrorContains(t, err, "lib.circom:4:26: z is not declared")
		})
	}
	t.Run("UTF-16 without a byte-order mark", func(t *testing.T) {
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			_, err := compile(main, inUTF16(order)(library)[2:])
			require.ErrorContains(t, err, "save it as UTF-8")
		}
	})
}

func TestIsSource(t *testing.T) {
	for _, c := range []struct {
		name, data string
		isSource   bool
	}{
		{"a", "/* a */ // b\npragma circom 2.0.0;", true},
		{"a.llzk", `include "b.circom";`, true},
		{"a", "template parallel T", true},
		{"a", "function f(", true},
		{"a", "bus B", true},
		{"a", "component main", true},
		{"a.circom", "", true},
		{"a.CIRCOM", "no keyword", true},
		{"a", "", false},
		{"a", "pragma solidity ^0.8.0;", false},
		{"a", "function.def @f()", false},
		{"a", `include.from "b.llzk" as @b`, false},
		{"a.circom", "// a\nmodule {}", false},
		{"a.circom", "#loc = loc(unknown)", false},
		{"a.circom", `{"x": 1}`, false},
		{"a.circom", "r1cs\x01\x00\x00\x00\x03\x00\x00\x00", false},
		{"a.circom", "ML\xEFR\x0D", false},
	} {
		require.Equal(t, c.isSource, circom.IsSource(c.name, []byte(c.data)), "%q in %s", c.data, c.name)
	}
}

func TestCheckOfALibrary(t *testing.T) {
	check := func(source string, opts circom.Options) error {
		opts.Limits = opts.Limits.WithDefaults()
		return circom.Check(t.Context(), "a.circom", []byte(source), opts)
	}
	const cubic = "template T() { signal input x; x * x * x === 1; }"
	require.NoError(t, check(cubic, circom.Options{}))
	require.ErrorContains(t, check("template T() { x === 1; }", circom.Options{}), "x is not declared")
	require.ErrorContains(t, check(cubic, circom.Options{Main: "T"}), "not quadratic")
	require.ErrorContains(t, check(cubic, circom.Options{Public: []string{"x"}}), "there is no main component")
	require.ErrorContains(t, check(cubic, circom.Options{Main: "T", Public: []string{"x", "y"}}),
		"Options.Public:1:3: T has no input y")
	require.ErrorContains(t, check(cubic, circom.Options{Field: "bn129"}), "bn129")
}

func inMain(definitions, body string) []byte {
	return []byte(definitions + "template T() { signal input x; " + body + " } component main = T();")
}

// numbered returns n copies of a format, which gets the number of each and that of the next.
func numbered(format string, n int) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i, i+1)
	}
	return all.String()
}

func TestOversizedSources(t *testing.T) {
	// Each loop takes two rounds to find out that its variable is unknown, so all take 2^40.
	loopsWithinLoops := numbered("var a%d; while (0) { a%[1]d = x; ", 40) + strings.Repeat("}", 40)
	for name, c := range map[string]struct {
		source  []byte
		message string // or "" if it compiles
	}{
		"the longest sum":    {inMain("", "x === x"+strings.Repeat(" + 1 - 1", limits.MaxDepth/2)+";"), ""},
		"the longest choice": {inMain("", "if (0) {}"+strings.Repeat(" else if (0) {}", limits.MaxDepth)), ""},
		"the longest number": {inMain("", "x === "+strings.Repeat("9", 10_000)+";"), ""},
		"a huge number":      {inMain("", "x === "+strings.Repeat("9", 10_000_000)+";"), "this number has more than 10000 digits"},
		"a huge name":        {inMain("", strings.Repeat("a", 1_000_000)+" = 1;"), "is not declared"},
		"loops within loops": {inMain("", loopsWithinLoops), "checking this takes too many steps"},
		"ever more dimensions": {
			inMain("function f(a) { return f([a]); }", "_ = f(1);"), "f is called with ever more dimensions",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := circom.Compile(t.Context(), "a.circom", c.source, withoutFiles(limits.Limits{Steps: 1_000_000}))
			if c.message == "" {
				require.NoError(t, err)
				return
			}
			require.ErrorContains(t, err, c.message)
			require.Less(t, len(err.Error()), 2000)
		})
	}
}

func TestLongChainOfCallsIsRefused(t *testing.T) {
	const calls = 10*limits.MaxDepth + 1
	functions := numbered("function f%d() { return f%d(); }", calls) + fmt.Sprintf("function f%d() { return 1; }", calls)
	err := circom.Check(t.Context(), "a.circom", inMain(functions, "_ = f0();"), withoutFiles(limits.Limits{}))
	require.ErrorContains(t, err, "calls and expressions are nested too deeply")
}

// FuzzCompile demands LLZK, or errors that say where they are.
func FuzzCompile(f *testing.F) {
	for _, r := range readRules(f) {
		f.Add(r.source)
	}
	opts := withoutFiles(limits.Limits{Steps: 20_000, ArraySize: 1000, Instances: 100, CallDepth: 50})
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := circom.Compile(t.Context(), ruleFile, []byte(source), opts); err != nil {
			for _, place := range placesOf(t, err) {
				require.Positive(t, place.Line, "%v", err)
			}
			require.NotContains(t, err.Error(), "internal error")
			require.NotContains(t, err.Error(), "\x1b")
		}
	})
}
